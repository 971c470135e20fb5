import { unfilledWarnings } from '../src/servers/unfilled-variables.ts';

test.each([
  ['fetch(url, { headers: { key: env.A } })', ['A']],
  ["`${process.env.A}` + ctx.env?.B + env['C'] + env.A", ['A', 'B', 'C']],
  ['const { A, B: b, C = 1, ...rest } = env;', ['A', 'B', 'C']],
  ['async handle(input, { env: { A } }) {}', ['A']],
  ['env.SET + env.BERTH_URL + process.env.NODE_ENV', []],
  ["// env.A\nimport './env.js'; env.hasOwnProperty('x'); env.B = 1; dotenv.config", []],
])('%s lacks %j', (code, names) => {
  const warnings = unfilledWarnings({ 'a.ts': code, 'README.md': 'env.OTHER' }, ['SET']);
  expect(warnings.map((warning) => /env\.(\w+)/.exec(warning)?.[1])).toEqual(names);
});
