import { readFileSync } from 'node:fs';
import { DEFAULT_LIMITS } from '../src/limits.ts';

const read = (path: string) => readFileSync(new URL(path, import.meta.url), 'utf8');
const namesIn = (text: string, pattern: RegExp) =>
  [...text.matchAll(pattern)].map(({ 1: name = '' }) => name).toSorted();

/** The names that begin the table rows above a page's first subheading. */
function rowsOf(page: string): string[] {
  const [opening = ''] = read(`../../../docs/${page}`).split(/^## /m);
  return namesIn(opening, /(?<=^\| (?:`\w+`, )*)`(\w+)`(?=, | \|)/gm);
}

test('the table in docs/limits.md has a row for every limit, and no other', () => {
  expect(rowsOf('limits.md')).toEqual(Object.keys(DEFAULT_LIMITS).toSorted());
});

test('the table in docs/settings.md has a row for every variable, and no other', () => {
  // The schema is private to its module, so its keys are taken from the source.
  const variables = namesIn(read('../src/settings.ts'), /^ +([A-Z][A-Z\d_]+):/gm);
  expect(variables).toContain('BERTH_PORT');
  expect(rowsOf('settings.md')).toEqual(variables);
});
