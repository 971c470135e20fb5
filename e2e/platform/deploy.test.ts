import { ROOT } from '../support/platform.ts';
import { ECHO, type Files, serverWith } from '../support/sources.ts';
import { deployed, newTenant } from '../support/tenant.ts';

const saying = (word: string) =>
  serverWith({ say: `return text(${JSON.stringify(word)} + (ctx.env.SUFFIX ?? ''));` });
const withTopLevel = (code: string) => serverWith({ say: `return text('new');` }, code);

test('a deploy answers with the URL, the version and the tools', async () => {
  const tenant = await newTenant();
  const { status, body } = await tenant.tryDeploy(ECHO);
  expect(status).toBe(201);
  const url = `${tenant.site.url}/mcp/${tenant.slug}/main/app`;
  expect(body).toMatchObject({ slug: 'app', url, version: 1, tools: ['echo'], warnings: [] });
});

test('an upload imports its own files and node:*, as Windows editors save them', async () => {
  const source = serverWith(
    { digest: `return text(createHash('sha1').update(word + settings.n).digest('hex'));` },
    `import { createHash } from 'node:crypto'; import { word } from './Lib/Words.js'; import settings from './settings.json';`,
  );
  const { server } = await deployed({
    'Server.ts': `\uFEFF${source['server.ts']!.replaceAll('\n', '\r\n')}`,
    'lib\\words.ts': `\uFEFF// A comment\r\nexport const word: string = 'ab';\r\n`,
    'settings.json': '\uFEFF{ "n": "c" }\r\n',
  });
  expect(await server.text('digest')).toBe('a9993e364706816aba3e25717850c26c9cd0d89d');
});

test('top-level code may use timers, randomness, eval and the vars', async () => {
  const topLevel = `await sleep(5); const seen = [crypto.randomUUID().length, new Function('return 2')(), process.env.NAME];`;
  const { server } = await deployed(serverWith({ seen: 'return text(seen);' }, topLevel), {
    vars: { NAME: 'x\0y' },
  });
  expect(await server.text('seen')).toBe('36,2,x\0y');
});

describe('a bad upload is refused with its cause, and the old version goes on serving', () => {
  const setUp = deployed(saying('old'));

  test.each<[string, Files, RegExp]>([
    ['a syntax error', { ...withTopLevel(`import './a.ts';`), 'a.ts': '\n\nconst = 1;' }, /^a\.ts:3:7: /],
    ['an unknown package', withTopLevel(`import 'left-pad';`), /^server\.ts:2:\d+: Cannot import "left-pad"/],
    ['a missing file', withTopLevel(`import './gone.js';`), /^server\.ts:2:\d+: Cannot find "\.\/gone\.js"/],
    ["a host's file", withTopLevel(`import '${ROOT}package.json';`), /Cannot import/],
    [
      "a host's file, relatively",
      withTopLevel(`import '${'../'.repeat(12)}${ROOT}package.json';`),
      /Cannot find/,
    ],
    [
      'a name that the kit lacks',
      withTopLevel(`import { Nope } from '@berth/mcp'; Nope();`),
      /server\.ts:2:.*"Nope"/,
    ],
    [
      'a throw',
      withTopLevel(`throw new RangeError('no licence');`),
      /server\.ts:2:\d+: RangeError: no licence/,
    ],
    ['an endless loop', withTopLevel('for (;;);'), /startup_(cpu_)?ms/],
    [
      'an endless wait',
      withTopLevel('await new Promise(() => {});'),
      /timed out after 6000 ms \(startup_ms\)/,
    ],
    ['no server', { 'server.ts': 'export const a = 1;' }, /export default/],
    ['no entry', { 'a.ts': '', 'b.ts': '' }, /^entry: /],
    ['a path that climbs out', { ...ECHO, '../a.ts': '' }, /not a relative file path/],
  ])('%s', async (_name, files, cause) => {
    const { tenant, server } = await setUp;
    const { status, body, headers } = await tenant.tryDeploy(files);
    expect([status, body.detail]).toEqual([400, expect.stringMatching(cause)]);
    expect(headers.get('content-type')).toContain('application/problem+json');
    expect(await server.text('say')).toBe('old');
    expect((await tenant.api('GET', '/servers/app/versions')).body.data).toMatchObject([
      { version: 1, created_by_name: 'first token' },
    ]);
  });
});

test.each<[object, number, RegExp]>([
  [{ slug: 'Not A Slug' }, 400, /^slug: /],
  [{ surprise: 1 }, 400, /surprise/],
  [{ limits: { cpu_ms: 10_001 } }, 400, /ceiling of 10000/],
  [{ vars: { BERTH_URL: 'hunter2' } }, 400, /BERTH_URL: is reserved/],
  [{ vars: { 'KEY=hunter2': '' } }, 400, /starts "KEY"/],
  [{ vars: { BIG: 'hunter2'.repeat(5000) } }, 413, /32 KB \(variable_bytes\)/],
  [
    { vars: Object.fromEntries(Array.from({ length: 127 }, (_, n) => [`V${n}`, ''])) },
    413,
    /127 vars, .*the limit is 126/,
  ],
  [
    { files: Object.fromEntries(Array.from({ length: 2001 }, (_, n) => [`${n}.ts`, ''])) },
    413,
    /upload_files/,
  ],
  [{ files: { 'server.ts': ' '.repeat(25 * 2 ** 20 + 1) } }, 413, /25 MB \(upload_bytes\)/],
])('bad settings are refused by name, without their values (%#)', async (settings, status, cause) => {
  const answer = await (await newTenant()).tryDeploy(ECHO, settings);
  expect(answer.body).toMatchObject({ status, detail: expect.stringMatching(cause) });
  expect(JSON.stringify(answer.body)).not.toContain('hunter2');
});

describe('a setting that would have no effect is refused', () => {
  const setUp = deployed(ECHO);
  const SOURCES = {
    code: { files: ECHO },
    package: { package: { type: 'npm', name: 'never-installed' } },
    remote: { remote: { url: 'https://never-reached.example/mcp' } },
    composed: { compose: { servers: ['app'] } },
  };

  test.each<[keyof typeof SOURCES, string, unknown, string]>([
    ['code', 'args', ['--verbose'], 'is for a process'],
    ['code', 'definitions', '{}', 'are only for a remote server'],
    ['package', 'entry', 'main.js', 'is for `files`. A package takes `package.bin`'],
    ['remote', 'entry', 'main.js', 'is for code, and not for `remote`'],
    ['remote', 'runtime', 'process', 'is for code and packages, and not for `remote`'],
    ['composed', 'env', {}, 'is for code and packages, and not for `compose`'],
    ['composed', 'vars', { NAME: 'x' }, 'a composed server runs no code of its own'],
    ['composed', 'send_identity', true, 'a composed server runs no code of its own'],
  ])('%s with %s', async (kind, field, value, cause) => {
    const { tenant } = await setUp;
    const { body } = await tenant.api('POST', '/servers', { slug: 'new', ...SOURCES[kind], [field]: value });
    expect(body).toMatchObject({ status: 400, detail: expect.stringContaining(`${field}: ${cause}`) });
  });
});

test('names and schemas that some clients refuse are warned of, or repaired', async () => {
  const tenant = await newTenant();
  const files = serverWith({ 'a.b': '', ['x'.repeat(61)]: '' });
  const { body } = await tenant.tryDeploy(files, { long_running: ['absent'] });
  expect(body.warnings).toEqual(
    expect.arrayContaining(
      [/"a\.b"/, /longer than 60/, /"absent"/].map((text) => expect.stringMatching(text)),
    ),
  );
});

test('a rollback brings back a version with its vars, and a deploy after it takes a new number', async () => {
  const { tenant, server } = await deployed(saying('one'), { vars: { SUFFIX: '!' } });
  expect((await tenant.api('POST', '/servers/app/rollback')).status).toBe(409);
  await tenant.deploy(saying('two'));
  expect(await server.text('say')).toBe('two');
  expect((await tenant.api('POST', '/servers/app/rollback', {})).body.version).toBe(1);
  expect(await server.text('say')).toBe('one!');
  expect((await tenant.api('POST', '/servers/app/rollback', { version: 9 })).status).toBe(404);
  expect((await tenant.tryDeploy(saying('three'))).body.version).toBe(3);
});

test('deploys that race get a number each', async () => {
  const tenant = await newTenant();
  const answers = await Promise.all(['a', 'b', 'c'].map((word) => tenant.tryDeploy(saying(word))));
  expect(new Set(answers.map(({ body }) => body.version))).toEqual(new Set([1, 2, 3]));
  expect((await tenant.api('GET', '/servers/app')).body.version).toBe(3);
});

test('a deleted server is gone, and so are the tokens that were limited to it', async () => {
  const { tenant, server } = await deployed(ECHO);
  const limited = server.as((await tenant.newToken(['mcp'], { server: 'app' })).token);
  expect(await limited.text('echo', { text: 'a' })).toBe('a');
  expect((await tenant.api('DELETE', '/servers/app')).status).toBe(204);
  expect((await server.call('echo')).status).toBe(404);
  await tenant.deploy(ECHO);
  expect((await limited.call('echo')).status).toBe(401);
});
