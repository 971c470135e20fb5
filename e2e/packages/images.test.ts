import { mkdtempDisposable, readdir, readFile, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { tenantTerminal } from '../cli/support/terminal.ts';
import { Endpoint } from '../support/endpoint.ts';
import { setSecret } from '../support/functions.ts';
import { ROOT } from '../support/platform.ts';
import { newTenant, type Tenant } from '../support/tenant.ts';
import type { Entry } from './support/archives.ts';
import { condaEnvironment, run, SET_UP_MS } from './support/conda.ts';
import { KEY, sealedApi } from './support/https-server.ts';
import { imageRegistry, LOGIN } from './support/image-registry.ts';

const CONFIG = {
  Entrypoint: ['server'],
  Cmd: ['--stdio'],
  Env: ['PATH=/bin', 'MODE=image'],
  WorkingDir: '/srv',
};

let registry: Awaited<ReturnType<typeof imageRegistry>>;
let program: Buffer;
let base: [string, Entry][];
beforeAll(async () => {
  const go = await condaEnvironment('go-nocgo');
  const built = join(go, 'go-server');
  const env = { ...process.env, CGO_ENABLED: '0', GOTOOLCHAIN: 'local', GOCACHE: join(go, 'cache') };
  await run(join(go, 'bin/go'), ['build', '-o', built, join(ROOT, 'e2e/fixtures/go-server/main.go')], {
    env,
  });
  program = await readFile(built);
  base = [
    ['usr/bin/server', program],
    ['bin', { link: '/usr/bin' }],
    ['srv/seed.txt', 'seed'],
  ];
  registry = await imageRegistry();
}, SET_UP_MS);
afterAll(() => registry[Symbol.asyncDispose]());

const tryDeploy = (tenant: Tenant, source: object) =>
  tenant.api('POST', '/servers', { slug: 'app', package: { type: 'oci', ...source } });

async function deploy(tenant: Tenant, source: object): Promise<Endpoint> {
  const { body } = await tryDeploy(tenant, source);
  if (!body.url) throw new Error(body.detail);
  return new Endpoint(body.url, tenant.token);
}

test('a private image with a compiled server deploys from the CLI, and sends a sealed secret', async () => {
  const { reference, digest } = registry.push('team/private:1.2', CONFIG, [base]);
  await using terminal = await tenantTerminal();
  const { tenant } = terminal;
  await using api = await sealedApi(tenant);
  await setSecret(tenant, 'PULL', { value: LOGIN });
  expect((await terminal.try('deploy', `oci:${reference}`)).stderr).toContain('--registry-secret');

  const flags = ['--registry-secret', 'PULL', '--secret', 'API_TOKEN=KEY', '--json'];
  const [server] = (await terminal.berth('deploy', `oci:${reference}`, ...flags)).json.data;
  expect(server).toMatchObject({ slug: 'private', package: { type: 'oci', version: '1.2', digest } });
  expect(await new Endpoint(server.url, tenant.token).text('fetch', { url: api.url })).toContain(
    'Bearer sealed-secret-',
  );
  expect(api.seen).toEqual([`Bearer ${KEY}`]);
  expect(registry.storage.requests.filter(({ headers }) => headers.authorization)).toEqual([]);
});

test.each([
  [undefined, '/srv image --stdio'],
  [['--other'], '/srv image --other'],
])('with the arguments %j, it runs as `docker run` would have it', async (args, described) => {
  const { reference, digest } = registry.push('plain:latest', CONFIG, [base]);
  const server = await deploy(await newTenant(), {
    name: reference.replace(':latest', ''),
    version: digest,
    args,
  });
  expect(await server.text('describe')).toBe(described);
});

test('what it writes anywhere in its image is kept for its caller, under the next image too', async () => {
  const tenant = await newTenant();
  const server = await deploy(tenant, { name: registry.push('files:1', CONFIG, [base]).reference });
  await server.text('write', { path: 'seed.txt', text: 'mine' });
  await deploy(tenant, { name: registry.push('files:2', CONFIG, [base, [['new', '']]]).reference });
  expect(await server.text('read', { path: 'seed.txt' })).toBe('mine');
  expect(await server.as((await tenant.newToken(['mcp'])).token).text('read', { path: 'seed.txt' })).toBe(
    'seed',
  );
  expect(await server.text('read', { path: '/usr/bin/env' })).toContain('no such file');
});

test('later layers replace, hide and link to what earlier ones have', async () => {
  const first: [string, Entry][] = [...base, ['gone', 'x'], ['folder/old', 'x'], ['kept', 'first']];
  const second: [string, Entry][] = [
    ['.wh.gone', ''],
    ['folder/new', 'new'],
    ['folder/.wh..wh..opq', ''],
    ['bin/linked', { hardLink: 'kept' }],
  ];
  const server = await deploy(await newTenant(), {
    name: registry.push('layers:1', CONFIG, [first, second]).reference,
  });
  const read = await Promise.all(
    ['/gone', '/folder/old', '/folder/new', '/usr/bin/linked'].map((path) => server.text('read', { path })),
  );
  expect(read).toEqual([
    expect.stringContaining('no such file'),
    expect.stringContaining('no such file'),
    'new',
    'first',
  ]);
});

test("an image's paths and links lead to nothing of the host's", async () => {
  await using host = await mkdtempDisposable(join(tmpdir(), 'berth-host-'));
  await writeFile(join(host.path, 'own'), 'private');
  const layer: [string, Entry][] = [
    ['out', { link: host.path }],
    ['out/planted', 'x'],
    ['out/.wh.own', ''],
    [`../../../../../../..${host.path}/climbed`, 'x'],
    ['etc', { link: host.path }],
    ['data', { link: host.path }],
  ];
  const tenant = await newTenant();
  const server = await deploy(tenant, { name: registry.push('links:1', CONFIG, [base, layer]).reference });
  expect(await server.text('read', { path: '/out/own' })).toContain('no such file');
  const stealing = registry.push('links:2', CONFIG, [
    base,
    [['stolen', { hardLink: join(host.path, 'own') }]],
  ]);
  expect((await tryDeploy(tenant, { name: stealing.reference })).body.code).toBe('install_failed');
  expect(await readdir(host.path)).toEqual(['own']);
});

test.each([
  [
    'is not there',
    () => registry.push('some:1', CONFIG, []).reference.replace(/1$/, '2'),
    /HTTP 404: manifest unknown/,
  ],
  [
    'is for another processor',
    () => registry.push('other:1', CONFIG, [], 's390x').reference,
    /is for .*linux\/s390x, and this worker needs/,
  ],
  ['has no program', () => registry.push('empty:1', {}, []).reference, /has no ENTRYPOINT or CMD/],
  [
    'redirects to a private address',
    () => registry.push('lure:1', CONFIG, []).reference,
    /egress to 127\.0\.0\.1 is refused/,
  ],
  [
    'has a layer that was changed',
    () => {
      const { reference, layers } = registry.push('changed:1', CONFIG, [[['a', 'one']]]);
      registry.blobs.set(layers[0]!, Buffer.from('other'));
      return reference;
    },
    /does not match its digest/,
  ],
])('an image that %s is refused with the cause', async (_what, name, cause) => {
  expect((await tryDeploy(await newTenant(), { name: name() })).body.detail).toMatch(cause);
});

test('a compiled program deploys by itself', async () => {
  await using terminal = await tenantTerminal();
  await writeFile(join(terminal.cwd, 'tool'), program);
  await terminal.berth('deploy', 'tool', '--', '--flag');
  expect((await terminal.berth('call', 'tool', 'describe')).stdout).toContain('/data  --flag');
});
