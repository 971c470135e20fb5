import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { CliError } from '../src/errors.ts';
import { berthJsonSchema, parseBerthJson } from '../src/project/berth-json.ts';

const SEED = { seed: 1 };

test('comments, trailing commas and any line ending leave the settings as they are', async () => {
  const vars = fc.dictionary(fc.stringMatching(/^[A-Z]\w*$/), fc.string({ unit: 'binary' }));
  await fc.assert(
    fc.property(vars, fc.constantFrom('\n', '\r\n', '\r'), (given, newline) => {
      const pairs = Object.entries(given).map(
        (pair) => `${pair.map((it) => JSON.stringify(it)).join(':')}, // note`,
      );
      const text = ['/* mine */ {', '"vars": {', ...pairs, '},', '}'].join(newline);
      expect(parseBerthJson(text).vars).toEqual({ ...given });
    }),
    SEED,
  );
});

test('any text is either settings or an error that names a line', async () => {
  const key = fc.constantFrom('slug', 'vars', 'limits', 'args', 'state', 'constructor', '__proto__', 'x');
  const object = fc
    .array(fc.tuple(key, fc.json()))
    .map((pairs) => `{${pairs.map(([k, v]) => `"${k}":${v}`).join()}}`);
  await fc.assert(
    fc.property(fc.oneof(fc.string(), fc.json(), object), (text) => {
      let outcome = 'settings';
      try {
        parseBerthJson(text);
      } catch (error) {
        outcome = error instanceof CliError ? error.message : 'a crash';
      }
      expect(outcome).toMatch(/^(settings$|berth\.json:\d+: )/);
    }),
    { ...SEED, numRuns: 300 },
  );
});

test('a file with nothing in it states nothing', () => {
  expect(parseBerthJson('// later\n')).toEqual(parseBerthJson('{}'));
});

test('whole numbers and booleans in vars become text', () => {
  expect(parseBerthJson('{"vars": {"PORT": 5432, "DEBUG": true}}').vars).toEqual({
    PORT: '5432',
    DEBUG: 'true',
  });
});

test.each([
  ['{\n"longRunning": []}', 'berth.json:2: unknown key "longRunning". Did you mean "long_running"?'],
  ['{"limits": {"cpu": 5}}', 'unknown key "limits.cpu". Did you mean "cpu_ms"?'],
  ['{"env": {"REGION": "eu"}}', 'Plain text goes in `vars`'],
  ['{"colour": 1}', 'Choose from: '],
  ['{"vars": {"V": 1.10}}', 'vars.V: must be text in double quotes'],
  ['{"auth": "none",\r\n"auth": "token"}', 'berth.json:2: "auth" is given twice'],
  [
    '{\n\n“slug”: "a"}',
    'berth.json:3: this is not JSON (invalid symbol). Keys and text go in straight double quotes.',
  ],
  ['{"slug": "My Server"}', 'slug: must be 1 to 32 lower-case'],
])('%j is refused with the cause', (text, message) => {
  expect(() => parseBerthJson(text)).toThrow(message);
});

test('the JSON Schema requires nothing, and describes the keys that the parser takes', () => {
  const { required, properties } = berthJsonSchema();
  expect(required).toBeUndefined();
  expect(properties).toMatchObject({ auth: { enum: ['token', 'none'] }, args: { type: 'array' } });
});

test("the reference's example parses, and its table has every key", () => {
  const page = readFileSync(new URL('../../../docs/cli.md', import.meta.url), 'utf8');
  const [, example, table] = /```jsonc\n([^]*?)```([^]*?)\n#/.exec(page)!;
  expect(parseBerthJson(example!).vars).toEqual({ UNITS: 'metric' });
  const documented = [...table!.matchAll(/^\| `(\w+)`/gm)].map(([, key]) => key);
  expect(new Set(['$schema', ...documented])).toEqual(new Set(Object.keys(berthJsonSchema().properties!)));
});
