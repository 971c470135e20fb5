import * as fc from 'fast-check';
import { describeKey, describeSource } from '../src/index.ts';
import { fileOf, itemOf, planOf, run } from './plans.ts';

const RANDOM = 'Zx81kQp0Lm44Ab7c';

/** Everything of an item that is stored unencrypted, or shown. */
const visible = ({ request, reason, notes, keys = [] }: any) =>
  JSON.stringify([request, reason, notes, request && describeSource(request), keys.map(describeKey)]);

const PLACES: ((key: string) => object)[] = [
  (key) => run('npx a', { API_KEY: key }),
  (key) => run('npx a', { dbPassword: key }),
  (key) => run('npx a', { DATABASE: `postgres://ada:${key}@db.example/x` }),
  (key) => run('npx a', { DB: `Server=db.example;Password=${key};` }),
  (key) => run('npx a', { EXTRA: `{"Authorization": "Bearer ${key}"}` }),
  (key) => run(`npx a --token ${key}`),
  (key) => run(`npx a --api-key=${key}`),
  (key) => run(`npx a ACCESS_TOKEN=${key}`),
  (key) => run(`npx a Server=db.example;Pwd=${key}`),
  (key) => run(`npx a redis://:${key}@db.example`),
  (key) => run(`npx a --config {"apiKey":"${key}"}`),
  (key) => run(`npx a --url https://a.example/?token=${key}`),
  (key) => run(`docker run -e SECRET=${key} a`),
  (key) => run(`npx mcp-remote https://a.example --header X-Key:${key}`),
  (key) => ({ command: `cmd /c npx a --password ${key}` }),
  (key) => ({ url: 'https://a.example', headers: { Authorization: `Bearer ${key}` } }),
  (key) => ({ url: `https://a.example/mcp?region=eu&exaApiKey=${key}` }),
  (key) => ({ url: `https://ada:${key}@a.example/mcp` }),
  (key) => run('npx a', { API_KEY: `\${UNSET:-${key}}` }),
];

test('a key of any shape is stored as a secret, and is in no request or description', async () => {
  const keys = fc.stringMatching(/^[a-z]{2}Q[A-Za-z\d_.-]{4,30}$/);
  await fc.assert(
    fc.property(keys, fc.constantFrom(...PLACES), (key, place) => {
      const item = itemOf(place(key));
      expect(visible(item)).not.toContain(key);
      expect(item.keys).toHaveLength(1);
    }),
    { seed: 20, numRuns: 400 },
  );
});

test.each([
  run('npx a', { THING: RANDOM }),
  run(`npx a ${RANDOM}`),
  run(`npx a -k ${RANDOM}==`),
  run('npx a', { SECRET: `/${RANDOM}+${RANDOM}` }),
  { url: `https://a.example/mcp?p=${RANDOM}` },
  { url: `https://a.example/s/${RANDOM}/mcp` },
])('a key is known by its looks alone in %j', (entry) => {
  const item = itemOf(entry);
  expect(visible(item)).not.toContain(RANDOM);
  expect(item.keys[0].body.value).toContain(RANDOM);
});

test.each([
  'hunter2',
  's3cRet',
  'open!sesame',
  'P@ssw0rd',
  'Summer2030!',
  'sesame',
  '4711',
  'correct-horse-battery',
])('the password %s is a secret under a name that says nothing', (password) => {
  for (const entry of [
    run('npx a', { FOO: password }),
    run(`npx a --login ${password}`),
    run(`npx a ada ${password}`),
    run(`docker run -e FOO=${password} a`),
    { url: `https://a.example/mcp?foo=${password}` },
    { url: 'https://a.example', headers: { 'X-Foo': password } },
  ])
    expect(visible(itemOf(entry))).not.toContain(password);
});

test.each([
  ['DB_USER', 'hunter2!Xk9'],
  ['DB_USER', 'admin:pa55'],
  ['DB_USERNAME', 'hunter2'],
  ['DB_HOST', 'admin:pa55@db.example'],
  ['DB_NAME', 's3cRet'],
  ['MODEL', 'P@ssw0rd'],
  ['REGION', 'open!sesame'],
  ['FILTER', 'Summer2030!'],
  ['API_URL', 'sesame'],
  ['API_URL', 'admin:pa55'],
  ['CACHE_DIR', 'pa55;w#rd'],
  ['PORT', 'sesame'],
  ['MAX_ROWS', 'correct-horse-battery'],
])("%s is a setting's name, but %s has not that setting's form, so it is a secret", (name, value) => {
  for (const entry of [
    run('npx a', { [name]: value }),
    run(`npx a --${name.toLowerCase().replaceAll('_', '-')} ${value}`),
    { url: `https://a.example/mcp?${name}=${encodeURIComponent(value)}` },
  ]) {
    const item = itemOf(entry);
    expect(decodeURIComponent(visible(item))).not.toContain(value);
    expect(item.keys.map(({ body }: any) => body.value)).toEqual([value]);
  }
});

test('what follows -p is a password, unless it is a port', () => {
  expect(itemOf(run('npx a -p sesame -p 8080')).request.package.args).toEqual([
    '-p',
    '${ARGUMENT_2}',
    '-p',
    '8080',
  ]);
});

test('plain settings stay vars', () => {
  const vars = {
    MAX_TOKENS: '4096',
    AUTH_TYPE: 'oauth',
    USE_AUTH: 'true',
    API_URL: 'https://a1b2c3d4e5f6g7h8.example/v1',
    ZONE: 'America/New_York',
    OLLAMA_MODEL: 'llama3',
    SENDER: 'ada@example.com',
    AWS_REGION: 'us-east-1',
    PORT: '8080',
    VERBOSITY: 'debug',
    FILES: '*.markdown',
    DB_USER: 'read_only',
    DB_HOST: 'db1.example:5432',
    DB_NAME: 'Sales2024',
    CHAT_MODEL: 'meta-llama/Llama-3.1-8B-Instruct:q4',
    API_ENDPOINT: 'a.example:8443/v1',
    OAUTH_SCOPES: 'repo,read:org',
    FILE_PATTERN: '**/*.{ts,tsx}',
    TIMEOUT: '1500ms',
  };
  expect(itemOf(run('npx a', { ...vars, PATH: '/usr/bin' })).request.vars).toEqual(vars);
});

test('usual arguments stay as they are', () => {
  const args = ['mcp', 'start', '--browser', 'chrome', '--viewport-size=1280x720', 'https://a.example/docs'];
  expect(itemOf(run(`npx a ${args.join(' ')}`)).request.package.args).toEqual(args);
});

test('a parameter that is only doubted is the same for everyone', () => {
  const { request } = itemOf({ url: 'https://a.example/mcp?flavour=mint' }, { perPerson: true });
  expect(request.remote.query).toEqual({ flavour: { secret: 'APP_FLAVOUR' } });
});

test('a well-known key is sealed, unless the entry names another host', () => {
  const hostsWith = (more: object) =>
    itemOf(run('npx a', { GITHUB_TOKEN: 'abc', ...more })).keys[0].body.hosts;
  expect(hostsWith({})).toContain('api.github.com');
  expect(hostsWith({ GITHUB_HOST: 'git.corp.example' })).toBeNull();
});

test('a key that each person is asked for is a connection, and so is any with perPerson', () => {
  const entry = (value: string) => ({
    url: 'https://a.example',
    headers: { 'X-Api-Key': value, 'X-Region': 'eu' },
  });
  const headers = { 'x-api-key': { connection: 'app' }, 'x-region': { secret: 'APP_X_REGION' } };
  expect(itemOf(entry('${input:key}')).request.remote.headers).toEqual(headers);
  expect(itemOf(entry('abc'), { perPerson: true }).request.remote.headers).toEqual(headers);
});

test("the user's own Berth token is never filled in", () => {
  expect(itemOf(run('npx a', { KEY: '${env:BERTH_TOKEN}' }), { lookup: () => 'abc' }).action).toBe('skip');
});

test('no secret takes the place of another', () => {
  const file = fileOf({ a: run('npx a', { B_KEY: 'one' }), 'a-b': run('npx a', { KEY: 'two' }) });
  const plan = planOf(file, {}, { secrets: [{ name: 'A_B_KEY', source: 'shared', updated_at: '' }] });
  expect(plan.map(({ keys }) => keys[0].secret)).toEqual(['A_B_KEY_2', 'A_B_KEY_3']);
});

test('a secret that a cut-short import left is set again, unless a server has come to use it', () => {
  const secrets = [
    { name: 'APP_KEY', note: 'Imported for app, as KEY', source: 'project' as const, updated_at: '' },
  ];
  const secretWith = (secretsInUse: string[]) =>
    itemOf(run('npx a', { KEY: 'x' }), {}, { secrets, secretsInUse }).keys[0].secret;
  expect(secretWith([])).toBe('APP_KEY');
  expect(secretWith(['APP_KEY'])).toBe('APP_KEY_2');
});

test("one name in two of Claude Code's sections is two servers, unless the entries are the same", () => {
  const section = (KEY: string) => ({ mcpServers: { app: run('npx a', { KEY }) } });
  const plan = planOf(
    JSON.stringify({ projects: { a: section('one'), b: section('two'), c: section('one') } }),
  );
  expect(plan.map(({ request, action }) => request?.slug ?? action)).toEqual(['app', 'app-2', 'skip']);
});
