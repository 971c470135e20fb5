import * as fc from 'fast-check';
import { Names } from '../src/as-code/names.ts';
import { parseProjectFile } from '../src/as-code/project-file.ts';
import { parseYaml, toYaml } from '../src/as-code/yaml.ts';

const parse = (text: string) => parseProjectFile(text, 'p.yaml', 'production');

test('any text and any number come back from the file as they were', async () => {
  const text = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.string({ unit: fc.constantFrom(...' \t\r\n#:-01.eno"\'\uFEFF'.split('')) }),
  );
  const number = fc.oneof(fc.integer(), fc.double({ noNaN: true, min: 1e-9, max: 1e9 }));
  await fc.assert(
    fc.property(text, number, (code, amount) => {
      expect(parseYaml(toYaml({ files: { code }, amount }), 'p.yaml')).toEqual({ files: { code }, amount });
    }),
    { seed: 20, numRuns: 1000 },
  );
});

test('a var keeps its spelling', () => {
  const { functions } = parse('functions: {a: {code: x, vars: {A: 007, B: 1.10, C: 5, D: true, E: no}}}');
  expect(functions?.a?.vars).toEqual({ A: '007', B: '1.10', C: '5', D: 'true', E: 'no' });
});

test('JSON may have comments, tabs, CRLF and trailing commas', () => {
  expect(parse('// mine\r\n{\r\n\t"secrets": {"A": {},}, /* none */\r\n}')).toEqual({ secrets: { A: {} } });
});

test("only the project's own overrides apply", () => {
  const { secrets } = parse(`
secrets: { A: { note: a }, B: {} }
overrides: { production: { secrets: { A: { hosts: [a.example] }, B: null } }, staging: { secrets: { C: {} } } }`);
  expect(secrets).toEqual({ A: { note: 'a', hosts: ['a.example'] } });
});

test.each([
  ['', 'p.yaml'],
  ['servers:\n  a: {}', 'servers.a: needs exactly one of'],
  ['servers:\n  a: { path: ., polcy: {} }', 'Did you mean'],
  ['sevrers: {}', 'Did you mean "servers"?'],
  ['servers:\n  a: { path: . }\n  a: { path: . }', 'p.yaml:3:'],
  ['secrets: { A: { value: hunter2 } }', 'berth secrets set A'],
  ['secrets: { A: hunter2 }', 'secrets.A'],
  ['connections: { a: { type: oauth, client_secret: hunter2 } }', 'from_env'],
  ['{"mcpServers": {"a": {"env": {"KEY": "hunter2"}}}}', 'berth import'],
])('%j is refused, and no value is repeated', (text, message) => {
  expect(() => parse(text)).toThrow(message);
  expect(() => parse(text)).not.toThrow('hunter2');
});

describe('tokens in a policy', () => {
  const names = new Names(
    [],
    ['ci', 'bot', 'bot'].map((name, index) => ({ kind: 'token', id: `t${index}`, name })),
  );
  const allowing = (...tokens: string[]) => ({ allow: { tokens } });

  test('keep their id if their name is shared, and are left out once revoked', () => {
    expect(names.withNames(allowing('t0', 't1', 'gone'), () => {})).toEqual(allowing('ci', 't1'));
  });

  test('are left out with a warning where the project lacks them, so the server stays closed', () => {
    const warnings: string[] = [];
    expect(names.withIds(allowing('absent'), (text) => warnings.push(text))).toEqual(allowing());
    expect(warnings).toHaveLength(1);
  });

  test('cannot be named by a name that several have', () => {
    expect(() => names.withIds(allowing('bot'), () => {})).toThrow('Several tokens');
  });
});
