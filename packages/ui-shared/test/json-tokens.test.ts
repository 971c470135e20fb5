import * as fc from 'fast-check';
import { jsonTokens } from '../src/json-tokens.ts';

const indented = (json: string) =>
  jsonTokens(json)
    .map(({ text }) => text)
    .join('');
const anyJson = fc.jsonValue({ maxDepth: 5 });

test('whole JSON is indented as JSON.stringify does it', async () => {
  const property = fc.property(anyJson, (value) => {
    expect(indented(JSON.stringify(value))).toBe(JSON.stringify(value, null, 2));
  });
  await fc.assert(property, { seed: 7, numRuns: 500 });
});

test('JSON that is cut anywhere loses nothing but white space', async () => {
  const property = fc.property(anyJson, fc.nat(), (value, at) => {
    const json = JSON.stringify(value);
    const cut = json.slice(0, at % (json.length + 1));
    expect(indented(cut).replace(/\s/g, '')).toBe(cut.replace(/\s/g, ''));
  });
  await fc.assert(property, { seed: 7, numRuns: 500 });
});

test('keys are told from strings, and a long number keeps its digits', () => {
  expect(jsonTokens('{"a":"b:","n":12345678901234567890}').filter(({ kind }) => kind !== 'plain')).toEqual([
    { kind: 'key', text: '"a"' },
    { kind: 'string', text: '"b:"' },
    { kind: 'key', text: '"n"' },
    { kind: 'literal', text: '12345678901234567890' },
  ]);
});

test('deep nesting does not grow with its square', () => {
  expect(indented('['.repeat(10_000)).length).toBeLessThan(10_000 * 60);
});
