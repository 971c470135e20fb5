import * as fc from 'fast-check';
import { Scrubber } from '../src/index.ts';

test('no spelling of a value is left, wherever it stands and wherever the text is cut', async () => {
  const value = fc
    .string({ unit: fc.constantFrom('Q', 'Z', '"', '\\', '/', '+', 'é', '\n'), minLength: 4 })
    .map((inner) => `QZ${inner}QZ`);
  const spell = fc.constantFrom<(text: string) => string>(
    String,
    JSON.stringify,
    encodeURIComponent,
    (text) => JSON.stringify(JSON.stringify(text)),
  );
  const filler = fc.string({ unit: fc.constantFrom('a', ' ') });
  await fc.assert(
    fc.property(value, spell, filler, filler, fc.nat(60), (secret, spelling, before, after, length) => {
      const scrubber = new Scrubber([secret]);
      expect(scrubber.text(before + spelling(secret) + after, length)).not.toMatch(/[QZ]/);
      expect(scrubber.text(before + after, length)).toBe((before + after).slice(0, length));
    }),
    { seed: 1 },
  );
});

test("values that overlap, a key's lines and a URL's password go too, and a short value stays", () => {
  const scrubber = new Scrubber([
    'abcdef',
    'defghi',
    'on',
    'postgres://me:long-password@db/x',
    'BEGIN\nthe-first-line-of-a-key\nEND',
    '123456',
  ]);
  expect(
    scrubber.json({ abcdefghi: ['on', 'long-password', '"the-first-line-of-a-key" +', 123_456] }),
  ).toEqual({
    '[redacted]': ['on', '[redacted]', '"[redacted]" +', '[redacted]'],
  });
});

test('a value that was cut short goes, and text that only starts alike stays', () => {
  const value = 'https://hooks.example.com/T01/B02/0123456789';
  const texts = [
    `row (${value.slice(0, 40)}..., 1)`,
    `row (${value.slice(0, 21)}..., 1)`,
    `log ${value.slice(0, 40)}`,
    'https://hooks.example.com/docs',
  ];
  expect(new Scrubber([value]).json(texts)).toEqual([
    'row ([redacted]..., 1)',
    'row ([redacted].., 1)',
    'log [redacted]',
    texts[3],
  ]);
});

test('past a thousand lines, keys are found only whole', () => {
  const keys = Array.from({ length: 6 }, (_key, key) =>
    Array.from({ length: 200 }, (_line, line) => `line ${line} of the key ${key}`).join('\n'),
  );
  const texts = ['line 199 of the key 4', 'line 1 of the key 5', keys[5]];
  expect(new Scrubber(keys).json(texts)).toEqual(['[redacted]', 'line 1 of the key 5', '[redacted]']);
});
