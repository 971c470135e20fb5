import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import type { Kind } from '../src/kinds/kind.ts';
import { Kinds } from '../src/kinds/kinds.ts';

const APPS = join(import.meta.dirname, '../..');
/** The name of a kind, or the setting that only one kind has. `package` is also what a worker installs. */
const ASKS_FOR_KIND =
  /\bkind [!=]== '(code|package|openapi|remote|composed)'|\bsettings(\??\.|: \{ )(compose|openapi|remote)\b/;

const asking = (pattern: string) =>
  globSync(pattern, { cwd: APPS }).filter((path) =>
    ASKS_FOR_KIND.test(readFileSync(join(APPS, path), 'utf8')),
  );

test('only code in kinds/ asks which kind a server is', () => {
  const found = asking('{gateway,worker}/src/**/*.ts');
  expect(found).toContain('gateway/src/kinds/composed/composition.ts');
  expect(found.filter((path) => !path.startsWith('gateway/src/kinds/'))).toEqual([]);
});

describe('a kind that is declared only in its own folder', () => {
  const notes = { name: 'notes', field: 'notes', source: z.array(z.string()) } as unknown as Kind;
  const kinds = new Kinds([notes]);
  const deploy = kinds.operations.find(({ route }) => route === 'POST /v1/projects/:pid/servers');
  const problemOf = (fields: object) => deploy?.body?.safeParse({ slug: 'app', ...fields }).error?.issues[0];

  test('is asked for by its field', () => {
    expect(kinds.askedFor(kinds.deployBody.parse({ slug: 'app', notes: ['one'] }))).toBe(notes);
  });

  test("has its field checked by the deploy's operation", () => {
    expect(problemOf({ notes: ['one'] })).toBeUndefined();
    expect(problemOf({ notes: [1] })?.path).toEqual(['notes', 0]);
  });

  test('leaves unknown fields refused, in the same words', () => {
    expect(problemOf({ secrets: {} })?.message).toContain('A deploy takes no `secrets`');
  });
});
