/**
 * dependency-cruiser's rule misses a cycle whose imports lead into subfolders, such as `a/x` to `b/y` and `b` to
 * `a`. Here a folder counts with all that is below it.
 */
import { globSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

type Import = [from: string, to: string];

/** The two neighbouring folders that an import connects, if it connects any. */
function foldersOf([from, to]: Import): Import[] {
  const [own, other] = [dirname(from).split('/'), dirname(to).split('/')];
  const depth = own.findIndex((name, index) => name !== other[index]) + 1;
  return depth > 0 && depth <= other.length
    ? [[own.slice(0, depth).join('/'), other.slice(0, depth).join('/')]]
    : [];
}

/** Drops the imports that lead nowhere, until only those that lead into a cycle are left. */
function foldersInCycles(imports: Import[]): string[] {
  for (let edges = imports.flatMap(foldersOf); ;) {
    const importing = new Set(edges.map(([from]) => from));
    const left = edges.filter(([, to]) => importing.has(to));
    if (left.length === edges.length) return [...importing];
    edges = left;
  }
}

test('a cycle through subfolders is found', () => {
  const imports: Import[] = [
    ['src/a/x/one.ts', 'src/b/y/two.ts'],
    ['src/b/three.ts', 'src/a/four.ts'],
    ['src/b/three.ts', 'src/c/five.ts'],
  ];
  expect(foldersInCycles(imports)).toEqual(['src/a', 'src/b']);
});

test('no folder of an app or a package is in a cycle', () => {
  const root = dirname(import.meta.dirname);
  const imports = globSync('{apps,packages}/*/src/**/*.{ts,tsx}', { cwd: root })
    .filter((path) => !path.includes('/generated/'))
    .flatMap((path) =>
      Array.from(
        readFileSync(join(root, path), 'utf8').matchAll(/(?:from |import\(?\s*)'(\.[^']+)'/g),
        ([, specifier = '']): Import => [path, join(dirname(path), specifier)],
      ),
    );
  expect(imports.length).toBeGreaterThan(1000);
  expect(foldersInCycles(imports)).toEqual([]);
});
