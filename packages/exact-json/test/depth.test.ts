import { nestsDeeperThan } from '../src/depth.ts';

test.each([
  ['{}', 1],
  ['[null, "[[["]', 1],
  ['{"a": 1, "b": [2, {"c": []}]}', 4],
  ['{"__proto__": {"a": {}}}', 3],
])('%s nests %i deep', (json, depth) => {
  const value: unknown = JSON.parse(json);
  expect([nestsDeeperThan(value, depth - 1), nestsDeeperThan(value, depth)]).toEqual([true, false]);
});

test.each([null, 1, 'text'])('%j does not nest', (value) => {
  expect(nestsDeeperThan(value, 0)).toBe(false);
});

test('a value too deep for the stack is judged without overflowing it', () => {
  expect(nestsDeeperThan(JSON.parse('['.repeat(100_000) + ']'.repeat(100_000)), 128)).toBe(true);
});
