import { serverOf } from '../src/as-code/export.ts';
import type { LiveProject, LiveServer } from '../src/as-code/live-project.ts';

test('a server of an unknown kind is refused, and not exported without its source', () => {
  const server = { slug: 'toy', kind: 'notes' } as LiveServer;
  expect(() => serverOf(server, {} as LiveProject)).toThrow('cannot write toy, whose kind is notes');
});
