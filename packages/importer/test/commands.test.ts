import { itemOf, run } from './plans.ts';

const npm = (more: object = {}) => ({ type: 'npm', name: '@a/b', ...more });
const pypi = (more: object = {}) => ({ type: 'pypi', name: 'a-b', ...more });

test.each<[string | object, object]>([
  ['npx -y @a/b@latest', npm()],
  ['npx --yes @a/b@^1.2 -y --read-only', npm({ version: '^1.2', args: ['-y', '--read-only'] })],
  ['npx -p @a/b other serve', npm({ bin: 'other', args: ['serve'] })],
  ['npm exec --package=@a/b -- other', npm({ bin: 'other' })],
  ['pnpm dlx @a/b', npm()],
  ['/Users/ada/.nvm/versions/node/v22.1.0/bin/npx @a/b', npm()],
  ['cmd /c npx -y @a/b', npm()],
  ['wsl -d Ubuntu env A=1 bunx @a/b', npm()],
  [
    { command: 'cmd.exe', args: ['/d', '/s', '/c', 'npx -y @a/b --name "two words"'] },
    npm({ args: ['--name', 'two words'] }),
  ],
  [{ command: 'C:\\Program Files\\nodejs\\npx.cmd', args: ['@a/b'] }, npm()],
  [{ command: 'npx -y @a/b' }, npm()],
  [{ command: 'bash', args: ['-lc', 'exec npx @a/b'] }, npm()],
  ['npx @a/b --base-path /api', npm({ args: ['--base-path', '/api'] })],
  ['uvx a-b@latest', pypi()],
  ['uvx --python 3.12 a-b==1.0 --zone UTC', pypi({ version: '1.0', args: ['--zone', 'UTC'] })],
  ['uvx --from a-b[all]>=2 other', pypi({ name: 'a-b[all]', version: '>=2', bin: 'other' })],
  ['uv run --with a-b --python 3.13 a-b', pypi()],
  ['pipx run --spec a-b other', pypi({ bin: 'other' })],
  [
    'docker run -i --rm --name x --network=host r.example/a:1 stdio',
    { type: 'oci', name: 'r.example/a:1', args: ['stdio'] },
  ],
])('%j is a package', (entry, source) => {
  expect(itemOf(typeof entry === 'string' ? run(entry) : entry).request.package).toEqual(source);
});

test('a container gets only the variables that -e names', () => {
  const { request } = itemOf(
    run('docker run -i -e A -e B=2 --env=C=3 -e UNSET -e TOKEN a', { A: '1', D: '4', TOKEN: 'abc' }),
  );
  expect(request.vars).toEqual({ A: '1', B: '2', C: '3' });
  expect(request.env).toEqual({ TOKEN: { secret: 'APP_TOKEN' } });
});

test("mcp-remote's URL and headers are a remote server", () => {
  const { request, keys } = itemOf(
    run('npx mcp-remote@latest https://a.example/sse --header Authorization:${H} --debug', {
      H: 'Bearer abc',
    }),
  );
  expect(request.remote).toEqual({
    url: 'https://a.example/sse',
    headers: { authorization: { secret: 'APP_AUTHORIZATION', scheme: 'Bearer' } },
  });
  expect(keys[0].body).toMatchObject({ value: 'abc', hosts: ['a.example'], header: 'authorization' });
});

test.each<[string | object, string]>([
  ['npx a /Users/ada/Desktop', 'Argument 1 is a path'],
  ['npx a C:\\Users\\ada', 'is a path'],
  ['uvx a --repository .', '--repository is a path'],
  ['npx a --root=${workspaceFolder}', 'is a path'],
  ['npx a %USERPROFILE%\\notes', 'is a path'],
  [run('npx a', { KEY_FILE: '~/key.json' }), 'KEY_FILE is a path'],
  ['npx a postgresql://u:p@localhost/db', 'an address on your machine'],
  [{ url: 'http://127.0.0.1:3845/mcp' }, 'an address on your machine'],
  ['node /opt/server.js', 'a program on your machine'],
  ['npx tsx src/index.ts', 'code from your machine'],
  ['uv --directory /src run server.py', 'on your machine'],
  ['uvx --from git+https://a.example/b b', 'a repository'],
  ['npx github:a/b', 'a repository'],
  ['npx --registry https://npm.corp.example a', 'a registry of its own'],
  ['docker run -v /Users/ada:/projects a', 'mounts a folder'],
  [{ command: 'sh', args: ['-c', 'cd a && npx b'] }, 'a shell script'],
  [{ ...run('npx a'), disabled: true }, 'turned off'],
  [{ ...run('npx a'), enabled: false }, 'turned off'],
  [{ ...run('npx a'), envFile: '.env' }, 'an env file'],
  [{ command: 'npx', args: 'a' }, 'not a list'],
  [{ url: 'ws://a.example' }, 'http://'],
  [{ url: 'https://berth.example/mcp/acme' }, 'on this Berth already'],
  [run('npx a', { API_KEY: '<YOUR_API_KEY>' }), 'needs a value for INPUT_APP_API_KEY'],
  [run('npx a', { REGION: '${env:REGION}' }), 'needs a value for REGION'],
  [{ url: '${BASE}/mcp' }, 'needs a value for BASE'],
])('%j is skipped', (entry, reason) => {
  expect(itemOf(typeof entry === 'string' ? run(entry) : entry).reason).toContain(reason);
});
