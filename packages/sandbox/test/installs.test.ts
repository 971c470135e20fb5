import { mkdir, mkdtempDisposable, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { parseReference } from '../src/process/install/image/reference.ts';
import { npmRegistries, pythonRegistries } from '../src/process/install/registries.ts';
import { resolveIn } from '../src/process/rooted-files.ts';

const UNSET = { npmRegistry: undefined, pypiIndex: undefined, installHosts: [] };
const DIGEST = `sha256:${'a'.repeat(64)}`;
const folder = () => mkdtempDisposable(join(tmpdir(), 'berth-installs-'));

test.each([
  ['redis', ['registry-1.docker.io', 'library/redis', undefined, undefined]],
  ['docker.io/mcp/time:1', ['registry-1.docker.io', 'mcp/time', '1', undefined]],
  ['localhost:5000/a', ['localhost:5000', 'a', undefined, undefined]],
  [`registry.example/a/b/c:1.2@${DIGEST}`, ['registry.example', 'a/b/c', '1.2', DIGEST]],
])('the image %s is found as docker finds it', (name, parts) => {
  const { host, repository, tag, digest } = parseReference({ name });
  expect([host, repository, tag, digest]).toEqual(parts);
});

test('no path leads out of its root, whatever its links say', async () => {
  await using root = await folder();
  await mkdir(join(root.path, 'folder'));
  const links = { top: '/', up: '../../..', 'folder/back': '../top/../..', host: tmpdir() };
  for (const [name, target] of Object.entries(links)) await symlink(target, join(root.path, name));
  const name = fc.constantFrom('top', 'up', 'folder', 'back', 'host', '..', '.', '', 'file');
  await fc.assert(
    fc.asyncProperty(fc.array(name), async (names) => {
      const path = await resolveIn(root.path, names.join('/'));
      expect(`${path}/`.startsWith(`${root.path}/`)).toBe(true);
      expect(path.slice(root.path.length)).not.toMatch(/^\/(top|up|host|folder\/back)(\/|$)/);
    }),
    { seed: 1 },
  );
});

test("npm's scopes, logins and authorities are read, and the installer is told no password", async () => {
  await using home = await folder();
  const npmrc = [
    '\uFEFF# ours',
    'registry = https://me:p%40ss@main.example/npm/',
    '@team:registry=https://team.example/feed',
    '//team.example/feed/:_authToken=${TOKEN}',
    '//elsewhere.example/:_authToken=unrelated',
    'ca[]="-----BEGIN CERTIFICATE-----\\nAAAA"',
  ];
  await writeFile(join(home.path, '.npmrc'), npmrc.join('\r\n'));
  const found = await npmRegistries(UNSET, {
    HOME: home.path,
    TOKEN: 'abc',
    npm_config_globalconfig: 'none',
  });
  expect(found.env).toEqual({
    npm_config_registry: 'https://main.example/npm/',
    'npm_config_@team:registry': 'https://team.example/feed',
  });
  expect(Object.fromEntries(found.logins)).toEqual({
    'https://main.example/': `Basic ${btoa('me:p@ss')}`,
    'https://team.example/feed/': 'Bearer abc',
  });
  expect(found.authorities).toEqual(['-----BEGIN CERTIFICATE-----\nAAAA']);
});

test("uv's indexes and their logins are read", async () => {
  await using home = await folder();
  const file = join(home.path, 'uv.toml');
  await writeFile(
    file,
    '\uFEFF[[index]]\r\nname = "in-house"\r\nurl = "https://own.example/simple" # ours\r\n',
  );
  const login = { UV_INDEX_IN_HOUSE_USERNAME: 'me', UV_INDEX_IN_HOUSE_PASSWORD: 'pass' };
  const found = await pythonRegistries(UNSET, { UV_CONFIG_FILE: file, ...login });
  expect(found.urls.map((url) => new URL(url).host)).toEqual([
    'pypi.org',
    'own.example',
    'files.pythonhosted.org',
  ]);
  expect([...found.logins]).toEqual([['https://own.example/', `Basic ${btoa('me:pass')}`]]);
});
