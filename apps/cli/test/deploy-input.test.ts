import type { ExposedServer } from '@berth/contracts';
import * as fc from 'fast-check';
import { parsePackage } from '../src/deploy/packages.ts';
import { slugsFor } from '../src/deploy/release.ts';
import { parseVars } from '../src/deploy/settings.ts';

test('everything after the first = of a --var is its value', async () => {
  await fc.assert(
    fc.property(fc.stringMatching(/^[A-Z]\w*$/), fc.string({ unit: 'binary' }), (name, value) => {
      expect(parseVars([`${name}=${value}`], { [name]: 'other' })).toEqual({ [name]: value });
    }),
    { seed: 1 },
  );
});

test('a --var with no value comes from the environment, and a stray secret is not repeated', () => {
  expect(parseVars(['KEY'], { KEY: '' })).toEqual({ KEY: '' });
  expect(() => parseVars(['KEY'], {})).toThrow('the environment has no KEY');
  expect(() => parseVars(['A=1', 'sk_live_123'], {})).toThrow(/^--var number 2 must be NAME=value[^3]*$/);
});

test.each([
  ['server', 'server', 'latest'],
  ['@scope/server@1.2.3-beta.1', '@scope/server', '1.2.3-beta.1'],
  ['server@>=1 <3', 'server', '>=1 <3'],
])('npm:%s is a package', (spec, name, range) => {
  const { name: given, version = 'latest' } = parsePackage(`npm:${spec}`)!;
  expect([given, version]).toEqual([name, range]);
});

test.each([
  ['pypi:mcp-server-git', 'mcp-server-git', undefined],
  ['pypi:mcp-server-git==1.2', 'mcp-server-git', '1.2'],
  ['PyPI:Some_Server[cli]@1.2', 'Some_Server[cli]', '1.2'],
  ['pypi:server>=1,<2', 'server', '>=1,<2'],
  ['oci://localhost:5000/team/server:1.2', 'localhost:5000/team/server:1.2', undefined],
])('%s is a package', (path, name, version) => {
  expect(parsePackage(path)).toEqual({ type: expect.any(String), name, version });
});

test.each(['pypi:-r', 'pypi:a @ https://example.com/a.whl', 'pypi:./folder', 'oci:', 'oci:host/../other'])(
  '%s is refused',
  (path) => expect(() => parsePackage(path)).toThrow('the name of a package'),
);

test.each(['', '--global', '../folder', 'owner/repo', 'a@github:owner/repo', 'a@file:..', 'a@..'])(
  'npm:%s is refused, because it is not on the registry',
  (spec) => {
    expect(() => parsePackage(`npm:${spec}`)).toThrow('the name of a package');
  },
);

const web = (key: string, name = key): ExposedServer => ({ via: 'web', key, name });
const exported: ExposedServer = { via: 'default', key: null, name: 'Main' };

test.each([
  ['a default export', [exported], ['app']],
  ['web and local servers', [web('a'), web('b'), { ...web('c'), via: 'local' as const }], ['a', 'b']],
  ['a default export beside a web server', [exported, web('a')], ['app', 'a']],
  ['a default export that is registered', [exported, web('a', 'Main')], ['a']],
  ['one web server with an odd path', [web('My_Server')], ['my-server']],
])('%s gives the slugs', (_name, servers, slugs) => {
  expect(slugsFor(servers, 'app')).toEqual(slugs);
});

test('servers whose slugs would clash or be invalid are refused before any is deployed', () => {
  expect(() => slugsFor([exported, web('app')], 'app')).toThrow('would both deploy as "app"');
  expect(() => slugsFor([web('a'), web('B_b')], 'app')).toThrow('End it in "b-b"');
});
