import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { parseEnvFile } from '@berth/ui-shared/env-file';
import { readEnvFile } from '../src/project/env-file.ts';

test('quotes, export, spaces, comments and any line ending leave the values as they are', async () => {
  const vars = fc.dictionary(fc.stringMatching(/^V\w{0,8}$/), fc.stringMatching(/^[\w #=:/é]*$/));
  const style = fc.record({
    quote: fc.constantFrom('"', "'"),
    prefix: fc.constantFrom('', 'export ', '  '),
    equals: fc.constantFrom('=', ' = '),
    comment: fc.constantFrom('', ' # why'),
    newline: fc.constantFrom('\n', '\r\n', '\r'),
  });
  await fc.assert(
    fc.property(vars, style, (given, { quote, prefix, equals, comment, newline }) => {
      const lines = Object.entries(given).map(
        ([name, value]) => prefix + name + equals + quote + value + quote + comment,
      );
      expect(parseEnvFile(['# Mine', ...lines, ''].join(newline))).toEqual({
        vars: { ...given },
        warnings: [],
      });
    }),
    { seed: 1 },
  );
});

const PEM = '-----BEGIN KEY-----\nab+c/d\nabcd==\n-----END KEY-----';
const JSON_LINES = '{\n  "a": {\n    "b": "x=1"\n  }\n}';

test.each([
  [`"${PEM}"`, PEM],
  [`'${PEM}' # why`, PEM],
  [PEM, PEM],
  [`${PEM}\n${PEM}`, `${PEM}\n${PEM}`],
  [JSON_LINES, JSON_LINES],
  [`'${JSON_LINES}'`, JSON_LINES],
  ['"one\ntwo=2"', 'one\ntwo=2'],
  [String.raw`"{\"a\":1}"`, '{"a":1}'],
  [String.raw`"{\"a\":\"1\\n2\"}"`, String.raw`{"a":"1\n2"}`],
  ['"{"a":1}"', '{"a":1}'],
  [String.raw`'C:\temp\'`, 'C:\\temp\\'],
  ["'${URL}'", '${URL}'],
  ['pa$word', 'pa$word'],
])('%j is read whole, with either line ending', (written, value) => {
  for (const text of [`A=${written}\nB="1"`, `A=${written}\nB="1"`.replaceAll('\n', '\r\n')])
    expect(parseEnvFile(text)).toEqual({ vars: { A: value, B: '1' }, warnings: [] });
});

test.each([
  `A=${'hunter2x'.repeat(8)}\nhunter2=`,
  'A=-----BEGIN KEY-----\nhunter2\nhunter2=',
  `A="${PEM}`,
  PEM.replace('abcd', 'hunter2'),
  'hunter2==',
])('no part of %j becomes a value or a name', (text) => {
  const { vars, warnings } = parseEnvFile(`${text}\nB=1`);
  expect(vars).toEqual({ B: '1' });
  expect(warnings).toEqual([expect.stringMatching(/^.env:1: skipped(?!.*hunter)/)]);
});

test('a repeated name takes its last value, with a warning', () => {
  const warnings = ['.env:2: A is set on line 1 too. This later value is used.'];
  expect(parseEnvFile('A=1\nA=2')).toEqual({ vars: { A: '2' }, warnings });
});

test("Berth's own settings are kept from the server", () => {
  expect(parseEnvFile('BERTH_TOKEN=x\nA=1').vars).toEqual({ A: '1' });
});

test.each([
  ['A=hunter#2', 'A ends at its #'],
  ['A="hunter2', 'A has a quote that is not closed'],
  ['A=“hunter2”', 'A keeps its curly quotes'],
  ['A=${URL}/hunter2', 'A refers to a variable'],
  ['A=$A/hunter2', 'A refers to a variable'],
  ['set A=hunter2', 'skipped, because it is not NAME=value'],
  ['my-key=hunter2', 'skipped my-key'],
])('%s gets a warning that names the line and not the value', (line, warning) => {
  const { warnings } = parseEnvFile(`\n${line}`);
  expect(warnings).toEqual([expect.stringContaining(`.env:2: ${warning}`)]);
  expect(warnings[0]).not.toContain('hunter');
});

test('a byte order mark is dropped, UTF-16 is read, and another encoding is refused by name', () => {
  const root = mkdtempSync(join(tmpdir(), 'env-'));
  const saved = (text: string, encoding: BufferEncoding) => {
    writeFileSync(join(root, '.env'), text, encoding);
    return readEnvFile(root).vars;
  };
  try {
    expect(saved('\uFEFFA=é', 'utf8')).toEqual({ A: 'é' });
    expect(saved('\uFEFFA=é', 'utf16le')).toEqual({ A: 'é' });
    expect(() => saved('A=é', 'latin1')).toThrow('.env is not UTF-8 text');
  } finally {
    rmSync(root, { recursive: true });
  }
});
