import * as fc from 'fast-check';
import { parseExact, withPlainNumbers } from '../src/numbers.ts';

const SEED = { seed: 13 };

function roundedIn(text: string): string[] {
  const paths: string[] = [];
  withPlainNumbers(parseExact(text), (path) => paths.push(path.join('.')));
  return paths;
}

test('any integer is written back digit for digit', async () => {
  await fc.assert(
    fc.property(fc.bigInt({ min: -(10n ** 40n), max: 10n ** 40n }), fc.nat(25), (integer, zeros) => {
      const text = `{"a":[${integer * 10n ** BigInt(zeros)}]}`;
      expect(JSON.stringify(parseExact(text))).toBe(text);
    }),
    SEED,
  );
});

test('what JavaScript has written is read as JSON.parse reads it', async () => {
  await fc.assert(
    fc.property(fc.jsonValue(), (value) => {
      const text = JSON.stringify(value, null, 1);
      expect(parseExact(text)).toEqual(JSON.parse(text));
    }),
    SEED,
  );
});

test.each(['0.1234567890123456789012', '1e400', '-1E-400', '9007199254740993', '12345678.123456789012e3'])(
  '%s survives',
  (text) => expect(JSON.stringify(parseExact(` ${text}`))).toBe(text),
);

test('digits inside a string stay a string', () => {
  expect(parseExact('["id: 1234567890123456789"]')).toEqual(['id: 1234567890123456789']);
});

test.each([
  ['{"a":{"id":1234567890123456789}}', ['a.id']],
  ['[1.234567890123456789e18, 1234567890123456789.0, 1e400]', ['0', '1', '2']],
  ['[9007199254740992, 1000000000000000000000000, 0.1234567890123456789012]', []],
])('in %s, the integers that would be rounded are at %j', (text, paths) => {
  expect(roundedIn(text)).toEqual(paths);
});
