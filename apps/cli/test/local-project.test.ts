import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { Slug } from '@berth/contracts';
import { toSlug } from '@berth/ui-shared/slug';
import * as fc from 'fast-check';
import { publishedEntry } from '../src/project/entry.ts';
import { openLocalProject } from '../src/project/local-project.ts';

const base = mkdtempSync(join(tmpdir(), 'projects-'));
afterAll(() => rmSync(base, { recursive: true }));

function folder(paths: string[], json: Record<string, object> = {}): string {
  const root = join(mkdtempSync(join(base, 'p')), 'My App');
  for (const path of [...paths, ...Object.keys(json)]) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), path in json ? `\uFEFF${JSON.stringify(json[path])}` : '');
  }
  return root;
}

test.each([
  [['server.ts', 'lib/a.ts'], { 'berth.json': { entry: 'lib\\a.ts' } }, 'lib/a.ts'],
  [['index.ts', 'server.ts', 'routes/api.ts'], {}, 'server.ts'],
  [['routes/api.ts', 'main.js'], { 'package.json': { main: 'main.js' } }, 'routes/api.ts'],
  [['build/cli.js', 'src/cli.ts'], { 'package.json': { bin: { x: './build/cli.js' } } }, 'src/cli.ts'],
  [['dist/cli.js'], { 'package.json': { bin: 'dist/cli.js' } }, 'dist/cli.js'],
  [['a.js', 'b.js'], { 'package.json': { bin: { a: 'a.js', 'a-mcp': 'b.js' } } }, 'b.js'],
  [['src/lib.mts'], { 'package.json': { exports: { '.': { import: './dist/lib.mjs' } } } }, 'src/lib.mts'],
  [['weather.ts', 'weather.test.ts'], {}, 'weather.ts'],
])('among %j with %j, the entry is %s', (paths, json, entry) => {
  expect(openLocalProject(folder(paths, json))).toMatchObject({ entry, name: 'my-app' });
});

test('a published package starts from what was built, not from its sources', () => {
  const root = folder(['dist/index.js', 'src/index.ts', 'index.ts'], {
    'package.json': { main: 'dist/index' },
  });
  expect(publishedEntry(root)).toBe('dist/index.js');
});

test("a project's entry, named as a file, keeps the project's name and settings", () => {
  const root = folder(['src/index.ts'], { 'berth.json': { slug: 'live' } });
  expect(openLocalProject(join(root, 'src/index.ts'))).toMatchObject({ root, config: { slug: 'live' } });
});

test('an entry that berth.json names must exist', () => {
  expect(() => openLocalProject(folder(['server.ts'], { 'berth.json': { entry: 'a.ts' } }))).toThrow(
    '"entry" in berth.json names a.ts',
  );
});

test('any name becomes a slug, and a slug stays as it is', async () => {
  expect(toSlug('Café_MenuServer')).toBe('cafe-menu-server');
  await fc.assert(
    fc.property(
      fc.oneof(fc.string({ maxLength: 80, size: 'max' }), fc.string({ unit: 'binary' })),
      (name) => {
        expect(toSlug(Slug.parse(toSlug(name)))).toBe(toSlug(name));
      },
    ),
    { seed: 1 },
  );
});
