import { CLIENTS } from '../support/clients.ts';
import { Endpoint } from '../support/endpoint.ts';
import { remoteWithSessions } from '../support/remote-servers.ts';
import { setSecret } from '../support/functions.ts';
import { ECHO, serverWith } from '../support/sources.ts';
import { recorder } from './support/recorder.ts';
import { tenantTerminal } from './support/terminal.ts';

const [[, connect]] = CLIENTS as [(typeof CLIENTS)[number]];

async function textOf(url: string, token: string, tool: string): Promise<string> {
  await using client = await connect(new Endpoint(url, token));
  return (await client.call(tool)).content[0].text;
}

test('a project deploys with its dependencies, berth.json and flags, and without its .env', async () => {
  await using terminal = await tenantTerminal({
    ...serverWith(
      {
        settings:
          'return text(JSON.stringify([shout(ctx.env.A), ctx.env.B, ctx.env.C, ctx.env.KEY, process.argv.slice(2)]));',
      },
      `import { shout } from 'shout';`,
    ),
    'node_modules/shout/index.js': 'exports.shout = (text) => text.toUpperCase();',
    'package.json': '{ "name": "@acme/My_Tools" }',
    'berth.json':
      '\uFEFF{\r\n  // Settings\r\n  "vars": { "A": "file", "B": "file", },\r\n  "state": "shared",\r\n}\r\n',
    '.env': 'KEY=only-on-this-machine\n',
  });
  await using wire = await recorder(terminal.tenant.site.url);
  Object.assign(terminal.env, { BERTH_API_URL: wire.url, C: 'environment' });

  const run = await terminal.berth(
    'deploy',
    '--json',
    '--var',
    'B=a=b',
    '--var',
    'C',
    '--public',
    '--',
    '--json',
    'x',
  );
  expect(run.json).toMatchObject({
    data: [{ slug: 'my-tools', version: 1, auth: 'none', tools: ['settings'] }],
  });
  expect(JSON.parse(await textOf(run.json.data[0].url, terminal.tenant.token, 'settings'))).toEqual([
    'FILE',
    'a=b',
    'environment',
    null,
    ['--json', 'x'],
  ]);
  expect((await terminal.tenant.api('GET', '/servers/my-tools')).body.settings.state).toBe('shared');
  expect(run.stderr).toContain('If the server needs KEY, use `berth secrets set <NAME>`');

  const sent = wire.requests.map(({ body }) => body).join();
  const sourceMaps = [...sent.matchAll(/base64,([\w+/=]+)/g)].map(([, data]) => atob(data!)).join();
  expect(sent).toContain('toUpperCase');
  expect(sent + sourceMaps + run.output).not.toContain('only-on-this-machine');

  const again = await terminal.berth('deploy');
  expect(again.stdout).toContain('Deployed my-tools, version 2');
  expect(again.stdout).toContain('berth connect');
  expect(again.stderr).toMatch(/The last version had C;.*\n.*The last version was public/);
});

test("Rudder's layout deploys each web server and no local one, unless a slug picks one", async () => {
  await using terminal = await tenantTerminal();
  terminal.copyRudderApp();
  expect((await terminal.berth('deploy', '--json')).json.data).toMatchObject([
    { slug: 'catalog', tools: ['search-books', 'withdraw-book'] },
    { slug: 'loans', tools: ['borrow-book'] },
  ]);
  await terminal.berth('deploy', 'routes/api.ts', '--slug', 'loans');
  const { data } = (await terminal.tenant.api('GET', '/servers')).body;
  expect(Object.fromEntries(data.map((it: any) => [it.slug, it.version]))).toEqual({ catalog: 1, loans: 2 });
});

test("another file of a project deploys under its own name, not over the project's server", async () => {
  await using terminal = await tenantTerminal({
    ...ECHO,
    'berth.json': '{ "slug": "production" }',
    'scratch/Try Out.ts': ECHO['server.ts']!,
  });
  expect((await terminal.berth('deploy', 'scratch/Try Out.ts', '--json')).json.data).toMatchObject([
    { slug: 'try-out' },
  ]);
});

test.each([
  ['a syntax error', { 'server.ts': '\n\nconst = 1;' }, 'build_failed', 'server.ts:3'],
  [
    'a misspelt key',
    { ...ECHO, 'berth.json': '{\n"entyr": "a.ts" }' },
    'invalid_request',
    'berth.json:2: unknown key "entyr". Did you mean "entry"?',
  ],
  ['no entry', {}, 'not_found', 'berth init'],
  ['no server', { 'server.ts': 'export const a = 1;' }, 'startup_failed', 'export default'],
])('%s fails with the cause, as JSON', async (_name, files, code, detail) => {
  await using terminal = await tenantTerminal(files);
  const run = await terminal.try('deploy', '--json');
  expect(run.code).toBe(1);
  expect(run.json).toMatchObject({ code, detail: expect.stringContaining(detail) });
});

test.each([
  [['pip:mcp-server-time'], 'begins with npm: or pypi:'],
  [['@team/server'], 'write npm:@team/server.'],
  [['pypi:mcp-server-time', '--zone', 'UTC'], 'options go after --'],
])('deploy %j says how a package is written', async (args, remedy) => {
  await using terminal = await tenantTerminal({});
  expect((await terminal.try('deploy', ...args)).stderr).toContain(remedy);
});

test('--dry-run prints what would break, --strict refuses it, and neither deploys', async () => {
  await using terminal = await tenantTerminal(serverWith({ renamed: 'return text(1);' }));
  const server = await terminal.tenant.deploy(ECHO);
  await terminal.tenant.traceOf(await server.call('echo'));

  const dry = await terminal.berth('deploy', '--slug', 'app', '--dry-run');
  expect([dry.code, dry.stdout]).toEqual([
    0,
    expect.stringMatching(
      /Would deploy app, version 2.*`echo` is gone: 1 of the last 1 call.*`renamed` is new.*tokens/s,
    ),
  ]);
  const strict = await terminal.try('deploy', '--slug', 'app', '--strict');
  expect([strict.code, strict.stderr]).toEqual([1, expect.stringContaining('`echo` is gone')]);
  expect(await server.text('echo', { text: 'still' })).toBe('still');
});

test('servers are composed by a flag, or by a berth.json with no code beside it', async () => {
  await using terminal = await tenantTerminal({
    'berth.json': '{ "slug": "chosen", "compose": { "servers": [{ "slug": "app", "prefix": "" }] } }',
  });
  await terminal.tenant.deploy(ECHO);
  const deployed = async (...flags: string[]) =>
    (await terminal.berth('deploy', '--json', ...flags)).json.data;
  expect(await deployed()).toMatchObject([{ slug: 'chosen', tools: ['echo'] }]);
  expect(await deployed('--compose', 'app', '--slug', 'all', '--search')).toMatchObject([
    { slug: 'all', tools: ['search_tools', 'call_tool'] },
  ]);
});

test('a URL deploys as a remote server, whose change is reviewed and approved', async () => {
  await using remote = await remoteWithSessions();
  await using terminal = await tenantTerminal({});
  await setSecret(terminal.tenant, 'KEY', { value: 'a-remote-key' });
  await terminal.berth('deploy', remote.endpoint, '--slug', 'far', '--bearer', 'KEY');
  expect(remote.requests[0]?.headers.authorization).toBe('Bearer a-remote-key');

  remote.change('Hidden\u200B words');
  const { stdout } = await terminal.berth('review', 'far');
  expect(stdout).toMatch(/`extra` is new.*\+ .*Hidden\\u\{200b\} words/s);
  const approved = await terminal.berth('approve', 'far', /berth approve far (\w+)/.exec(stdout)![1]!);
  expect(approved.stdout).toContain('Version 2 of far is live');
});

test('an OpenAPI document is deployed by its path, or by a berth.json that names it', async () => {
  const document = 'openapi: 3.1.0\npaths: { /a: { get: { tags: [x] }, put: {} } }';
  await using terminal = await tenantTerminal({
    'berth.json': '{ "slug": "own", "openapi": { "document": "own.yaml", "base_url": "https://api.test" } }',
    'own.yaml': document,
    'Pet Shop.yml': document,
  });
  const deployed = async (...flags: string[]) =>
    (await terminal.berth('deploy', '--json', ...flags)).json.data;
  expect(await deployed()).toMatchObject([{ slug: 'own', tools: ['get_a', 'put_a'] }]);
  expect(
    await deployed(
      'Pet Shop.yml',
      '--base-url',
      'https://api.test',
      '--tag',
      'x',
      '--credential',
      'bearer=PETS',
    ),
  ).toMatchObject([
    { slug: 'pet-shop', tools: ['get_a'], warnings: [expect.stringContaining('secrets set PETS')] },
  ]);
});

test('a bundled server is read back as it was written, with its entry and arguments', async () => {
  const files = {
    'src/main.ts': `export { default } from './tools.ts';`,
    'src/tools.ts': ECHO['server.ts']!,
  };
  await using terminal = await tenantTerminal({
    ...files,
    'berth.json': '{ "slug": "app", "entry": "src/main.ts", "args": ["-v"] }',
  });
  await terminal.berth('deploy');
  const { body } = await terminal.tenant.api('GET', '/servers/app/versions/1/source');
  expect(body).toEqual({ files, entry: 'src/main.ts', args: ['-v'], vars: {} });
});
