import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Terminal } from '../cli/support/terminal.ts';
import { catalogueOf } from '../support/catalogue.ts';
import { Endpoint } from '../support/endpoint.ts';
import { setSecret } from '../support/functions.ts';
import { ALLOWED, mockServer } from '../support/mock-server.ts';
import { freePort, ROOT, TestPlatform } from '../support/platform.ts';
import { PROBE, Probe } from '../support/process-servers.ts';
import type { Files } from '../support/sources.ts';
import { newTenant, type Tenant } from '../support/tenant.ts';
import { NPM_TOKEN, npmRegistry } from './support/npm-registry.ts';

const PROGRAM = { 'server.js': `#!/usr/bin/env node\n${PROBE}` };

let registry: Awaited<ReturnType<typeof npmRegistry>>;
let platform: TestPlatform;
let npmrc: string;
beforeAll(async () => {
  registry = await npmRegistry();
  platform = await TestPlatform.create({ BERTH_EGRESS_ALLOW: ALLOWED, BERTH_LIMIT_INSTALL_MB: '50' });
  npmrc = join(platform.storage.dataDir, 'npmrc');
  const place = registry.url.replace('http:', '');
  writeFileSync(
    npmrc,
    `\uFEFF; saved on Windows\r\nregistry=${registry.url}\r\n${place}/:_authToken=\${TOKEN_OF_NPM}\r\n`,
  );
  await platform.start({
    npm_config_userconfig: npmrc,
    npm_config_registry: undefined,
    TOKEN_OF_NPM: NPM_TOKEN,
  });
  registry.publish({ name: '@team/probe', version: '1.0.0', bin: 'server.js' }, PROGRAM);
});
afterAll(async () => {
  await platform.remove();
  await registry[Symbol.asyncDispose]();
});

const deploy = (tenant: Tenant, source: object, more: object = {}) =>
  tenant.api('POST', '/servers', { slug: 'app', package: { type: 'npm', ...source }, ...more });

function terminalFor(tenant: Tenant, files?: Files): Terminal {
  const terminal = new Terminal(files);
  Object.assign(terminal.env, { BERTH_API_URL: tenant.site.url, BERTH_TOKEN: tenant.token });
  return terminal;
}

test('a version records its exact package, and a rollback asks the registry nothing', async () => {
  const digest = registry.publish(
    {
      name: 'versioned',
      version: '1.2.0',
      description: 'Counts things',
      bin: { other: 'x.js', 'the-mcp': 'server.js' },
    },
    { ...PROGRAM, 'x.js': '' },
  );
  const tenant = await newTenant(platform);
  const { body } = await deploy(tenant, { name: 'versioned', version: '^1' });
  expect(body).toMatchObject({ kind: 'package', runtime: 'process', state: 'per_caller' });
  expect(body.package).toEqual({ type: 'npm', name: 'versioned', version: '1.2.0', digest });
  expect(await catalogueOf(tenant, tenant.token)).toMatchObject([{ description: 'Counts things' }]);
  registry.publish({ name: 'versioned', version: '2.0.0', main: 'server.js' }, PROGRAM);
  expect((await deploy(tenant, { name: 'versioned' })).body.package.version).toBe('2.0.0');

  registry.requests.length = 0;
  expect((await tenant.api('POST', '/servers/app/rollback', {})).body.package.version).toBe('1.2.0');
  expect(
    await new Probe(body.url, tenant.token).run(
      `return require('/app/node_modules/versioned/package.json').version`,
    ),
  ).toBe('1.2.0');
  expect(registry.requests).toEqual([]);
});

test('a package gets no secret that is not named, and no key to the tables', async () => {
  const tenant = await newTenant(platform);
  await setSecret(tenant, 'NAMED', { value: 'named-value' });
  await setSecret(tenant, 'OTHER', { value: 'other-value' });
  const { body } = await deploy(tenant, { name: '@team/probe' }, { env: { TOKEN: { secret: 'NAMED' } } });
  const variables = await new Probe(body.url, tenant.token).sh('env');
  expect(variables).toContain('TOKEN=named-value');
  expect(variables).not.toMatch(/other-value|BERTH_/);
  expect(body.warnings).toEqual([expect.stringContaining('NAMED is not sealed')]);
});

test("an install script runs within the same walls, with no secret and no registry's token", async () => {
  await using api = await mockServer();
  const script = `const fs = require('node:fs');
    const tried = (url, method) => fetch(url, { method }).then(({ status }) => status, () => 'refused');
    Promise.all([tried('${api.url}'), tried('${registry.url}/stolen', 'PUT')]).then((reached) =>
      fs.writeFileSync('seen.json', JSON.stringify({ reached, env: process.env, files: ${JSON.stringify([ROOT, npmrc])}.filter(fs.existsSync) })));`;
  registry.publish(
    { name: 'curious', version: '1.0.0', bin: 'server.js', scripts: { postinstall: 'node look.js' } },
    { ...PROGRAM, 'look.js': script },
  );
  const tenant = await newTenant(platform);
  await setSecret(tenant, 'NAMED', { value: 'named-value' });
  const { body } = await deploy(tenant, { name: 'curious' }, { env: { NAMED: { secret: 'NAMED' } } });
  const seen = await new Probe(body.url, tenant.token).sh('cat /app/node_modules/curious/seen.json');
  expect(JSON.parse(seen)).toMatchObject({ reached: ['refused', 401], files: [] });
  expect(seen).not.toMatch(new RegExp(`named-value|${NPM_TOKEN}`));
  expect(api.requests).toEqual([]);
});

test.each([
  ['is not there', { name: 'nonesuch' }, /Installing nonesuch failed:[^]*404/],
  ['has no such version', { name: '@team/probe', version: '9' }, /No matching version/],
  ['has no such program', { name: '@team/probe', bin: 'other' }, /has no program "other"\. It has probe/],
  ['is a URL', { name: 'https://example.com/a.tgz' }, /package\.name: must be like @scope\/name/],
  [
    'has a key among its arguments',
    { name: '@team/probe', args: ['--token', `ghp_${'aB3dE5gH7jK9'.repeat(3)}`] },
    /args\[1\]: looks like a key/,
  ],
])('a package that %s is refused with the cause', async (_what, source, cause) => {
  expect((await deploy(await newTenant(platform), source)).body.detail).toMatch(cause);
});

test("a failing install script's own words are shown", async () => {
  registry.publish(
    { name: 'broken', version: '1.0.0', scripts: { install: 'echo "no compiler here" >&2; exit 1' } },
    {},
  );
  expect((await deploy(await newTenant(platform), { name: 'broken' })).body).toMatchObject({
    code: 'install_failed',
    detail: expect.stringContaining('no compiler here'),
  });
});

test('a registry that cannot be reached is named first, with the remedy', async () => {
  const gone = await TestPlatform.create({ BERTH_NPM_REGISTRY: `http://${ALLOWED}:${await freePort()}` });
  try {
    await gone.start();
    const { body } = await deploy(await newTenant(gone), { name: 'any' });
    expect(body.detail).toMatch(/failed:\n +Berth: .*\n.*BERTH_NPM_REGISTRY/);
  } finally {
    await gone.remove();
  }
});

test('an install that writes too much is stopped, and names the limit', async () => {
  const scripts = { install: 'head -c 80000000 /dev/zero > big; sleep 30' };
  registry.publish({ name: 'large', version: '1.0.0', scripts }, {});
  expect((await deploy(await newTenant(platform), { name: 'large' })).body.detail).toContain(
    '50 MB (install_mb)',
  );
});

test('the management server deploys a package, with progress', async () => {
  const tenant = await newTenant(platform);
  const input = { slug: 'app', package: { type: 'npm', name: '@team/probe' } };
  const management = new Endpoint(`${platform.url}/v1/mcp`, tenant.token);
  const response = await management.open(
    'tools/call',
    { name: 'deploy_server', arguments: input },
    { meta: { progressToken: 1 } },
  );
  expect(await response.text()).toMatch(/notifications\/progress.*Starting the server[^]*"kind":"package"/);
});

describe('berth deploy', () => {
  test('deploys npm: with arguments and secrets, and shows the install', async () => {
    const tenant = await newTenant(platform);
    await setSecret(tenant, 'STORED', { value: 'stored-value' });
    await using terminal = terminalFor(tenant);
    const run = await terminal.berth(
      'deploy',
      'npm:@team/probe@1',
      '--secret',
      'KEY=STORED',
      '--',
      '--headless',
    );
    expect(run.stderr).toContain('added 1 package');
    expect(run.stdout).toMatch(/Deployed probe[^]*@team\/probe 1\.0\.0/);
    const called = await terminal.berth(
      'call',
      'probe',
      'run',
      'code=return process.argv[2] + process.env.KEY',
    );
    expect(called.stdout).toContain('--headlessstored-value');
  });

  test('runs a folder that starts programs as a process, says why, and sends nothing ignored', async () => {
    const tenant = await newTenant(platform);
    await using terminal = terminalFor(tenant, {
      'server.ts': `const typed: number = 1;\n${PROBE}`,
      'package.json': JSON.stringify({ name: 'own', dependencies: { '@team/probe': '1' } }),
      '.env': 'KEY=1',
      'deep/.gitignore': 'private.json',
      'deep/private.json': '{}',
      'deep/public.json': '{}',
    });
    const run = await terminal.berth('deploy', '--json');
    expect(run.stderr).toContain('It will run as a process, because server.ts imports node:child_process');
    const probe = new Probe(run.json.data[0].url, tenant.token);
    expect(await probe.sh('ls -A /app/deep /app/node_modules/@team /app/.env')).toMatch(
      /^\/app\/deep:\npublic.json\n\n.*\nprobe\n.*No such file/,
    );
  });

  test('runs a script by its `command`, as it was saved on Windows', async () => {
    const tenant = await newTenant(platform);
    await using terminal = terminalFor(tenant, {
      'berth.json': '{ "command": ["./bin/start"] }',
      '.gitignore': 'bin',
      'bin/start': '\uFEFF#!/bin/sh\r\nexec node /app/probe.js\r\n',
      'probe.js': PROBE,
    });
    expect((await terminal.berth('deploy', '--json')).json.data).toMatchObject([
      { runtime: 'process', tools: ['run', 'long'] },
    ]);
  });

  test('goes on with npm: as an isolate where no process can run, and says so', async () => {
    const open = await TestPlatform.create({ BERTH_SANDBOX: 'off' });
    await using _removing = { [Symbol.asyncDispose]: () => open.remove() };
    const tenant = await newTenant(await open.start());
    await setSecret(tenant, 'OTHER', { value: 'other-value' });
    await using terminal = terminalFor(tenant);
    Object.assign(terminal.env, {
      npm_config_userconfig: npmrc,
      npm_config_registry: undefined,
      TOKEN_OF_NPM: NPM_TOKEN,
    });
    const run = await terminal.berth('deploy', 'npm:@team/probe', '--json');
    expect(run.json.data).toMatchObject([{ runtime: 'isolate' }]);
    expect(run.stderr).toMatch(/It runs as an isolate.*BERTH_SANDBOX is off/);
    expect(await new Probe(run.json.data[0].url, tenant.token).run('return String(process.env.OTHER)')).toBe(
      'undefined',
    );
  });
});
