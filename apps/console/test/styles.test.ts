import { globSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const SOURCES = join(import.meta.dirname, '../src');
const read = (...path: string[]) => readFileSync(join(SOURCES, ...path), 'utf8');

// The types of a CSS module allow any name, and one that is missing leaves its element unstyled without a word.
test('every class that a component names is in its style sheet', () => {
  const uses = globSync('**/*.tsx', { cwd: SOURCES }).flatMap((file) => {
    const source = read(file);
    return [...source.matchAll(/import (\w+) from '(.+\.module\.css)'/g)].flatMap(([, binding, sheet]) =>
      [...source.matchAll(new RegExp(`(?<!/)\\b${binding}\\.(\\w+)`, 'g'))].map(([, name]) => ({
        file,
        name,
        isDefined: new RegExp(`\\.${name}\\b`).test(read(dirname(file), sheet!)),
      })),
    );
  });
  expect(uses).not.toEqual([]);
  expect(uses.filter(({ isDefined }) => !isDefined)).toEqual([]);
});
