import * as fc from 'fast-check';
import { providerOfKey } from '../src/api/secrets.ts';
import { HostPattern, matchesHost } from '../src/host-patterns.ts';
import { Scrubber } from '../src/scrubber.ts';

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

test.each([
  're_engagement_campaign',
  'more_sk_live_ish',
  'task-ant-hill',
  'https://example.com/re_2024Q1',
  'sk_test_1',
])('%s is not taken for a key', (text) => expect(providerOfKey(text)).toBeUndefined());

test.each([
  ['HTTPS://API.Example.com/', 'https://api.example.com./x', true],
  ['example.com', 'https://api.example.com', false],
  ['example.com', 'https://example.com@evil.example', false],
  ['*.example.com', 'https://a.b.example.com', true],
  ['*.example.com', 'https://example.com', false],
  ['*.example.com', 'https://notexample.com', false],
  ['example.com:443', 'https://example.com', true],
  ['example.com:443', 'https://example.com:8443', false],
  ['bücher.example', 'https://xn--bcher-kva.example', true],
])('the host %s matches %s: %s', (pattern, url, matches) => {
  expect(matchesHost([HostPattern.parse(pattern)], new URL(url))).toBe(matches);
});

test.each(['*', '*.', 'a.example/path', 'user@a.example', 'a.example:0', 'a.*.example', ''])(
  '%j is no host',
  (text) => {
    expect(HostPattern.safeParse(text).success).toBe(false);
  },
);
