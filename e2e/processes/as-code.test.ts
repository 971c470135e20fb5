import { request } from 'node:http';
import { parse, stringify } from 'yaml';
import { type Terminal, tenantTerminal } from '../cli/support/terminal.ts';
import { Endpoint } from '../support/endpoint.ts';
import { deployFunction, handler, HELLO } from '../support/functions.ts';
import { asOperator, newGroup, setPolicy } from '../support/groups.ts';
import { mockServer } from '../support/mock-server.ts';
import { CLIENT, connectAs, outsideService, setConnection } from '../support/outside-service.ts';
import { newMember } from '../support/people.ts';
import { PROBE } from '../support/process-servers.ts';
import { modernRemote } from '../support/remote-servers.ts';
import { ECHO, serverWith } from '../support/sources.ts';

const applying = (terminal: Terminal, file: object, ...flags: string[]) =>
  terminal.start('berth', ['apply', '-', '--json', ...flags], stringify(file)).ended;

const outline = ({ json }: { json: any }) =>
  json.changes.map(
    ({ action, kind, name, status }: any) =>
      `${action} ${kind} ${name}${status === 'done' ? '' : `: ${status}`}`,
  );

const API = `openapi: 3.1.0
info: { title: Pets, version: 1.0.0 }
paths: { /pets: { get: { operationId: list_pets, responses: { "200": { description: Fine } } } } }
`;

test('an export of every kind changes nothing where it came from, and makes the same in another project', async () => {
  await using remote = await modernRemote();
  await using service = await outsideService();
  await using terminal = await tenantTerminal({
    'plain/server.ts': ECHO['server.ts']!,
    'bundled/server.ts': serverWith({ word: 'return text(word);' }, "import word from 'word';")['server.ts']!,
    'bundled/node_modules/word/index.js': "export default 'from a package';",
    'probe/data.bin': '\0',
  });
  const { tenant } = terminal;
  const [owner] = await Promise.all([newMember(tenant, 'owner'), newGroup(tenant, 'support')]);
  terminal.env.BERTH_TOKEN = await owner.cliToken();
  const production = (await owner.api('POST', `/v1/tenants/${tenant.id}/projects`, { slug: 'production' }))
    .body.id;
  const [bot, otherBot] = await Promise.all(
    [tenant.projectId, production].map(async (id) => {
      const secret = { value: `value-of-${id}`, hosts: [new URL(remote.url).host] };
      await owner.api('PUT', `/v1/projects/${id}/secrets/KEY`, secret);
      return (await owner.api('POST', `/v1/projects/${id}/tokens`, { name: 'bot', scopes: ['mcp'] })).body;
    }),
  );
  await setConnection(tenant, 'own', { type: 'key', hosts: ['a.example'], header: 'x-key', help: 'Ask IT' });
  await setConnection(tenant, 'found', { type: 'oauth', mcp_url: `${service.url}/mcp` });
  await setConnection(tenant, 'github', { type: 'oauth', preset: 'github', ...CLIENT });
  await deployFunction(tenant, HELLO, {
    slug: 'mask',
    vars: { CODE: '007' },
    rate_limit: { per_ip_per_day: 5 },
  });
  const deploy = (slug: string, body: object) => tenant.api('POST', '/servers', { slug, ...body });
  await Promise.all([
    terminal.berth('deploy', 'plain', '--var', 'ON=true', '--rate-limit', '50'),
    terminal.berth('deploy', 'bundled'),
    deploy('probe', {
      files: { 'server.js': PROBE },
      binary_files: { 'data.bin': btoa('\0') },
      env: { T: { connection: 'own' } },
    }),
  ]);
  await deploy('remote', {
    remote: { url: remote.endpoint, headers: { authorization: { secret: 'KEY', scheme: 'Bearer' } } },
  });
  await deploy('pets', { openapi: { document: API, base_url: remote.url }, auth: 'none' });
  await deploy('all', { compose: { servers: ['plain', 'remote'] } });
  const person = (await owner.api('GET', '/v1/me')).body;
  const policyWith = (token: string) => ({
    allow: { groups: ['support'], people: [person.id], tokens: [token] },
    tools: { echo: { allow: { tokens: [token] }, fixed: { limit: 2.5, code: '007' } } },
    rules: JSON.parse(`[{"then": "approve", "approvers": {"people": ["${person.id}"]}}]`),
    filters: [{ function: 'mask' }],
  });
  await setPolicy(tenant, policyWith(bot.id), 'plain');

  await terminal.berth('export', '-o', 'project.yaml');
  expect((await terminal.try('deploy', 'project.yaml')).stderr).toContain('berth apply project.yaml');
  const text = terminal.read('project.yaml');
  expect(Object.keys(parse(text).servers)).toEqual(['all', 'bundled', 'pets', 'plain', 'probe', 'remote']);
  expect(parse(text).servers.plain.files).toEqual({ 'server.ts': ECHO['server.ts'] });
  for (const own of [tenant.projectId, tenant.site.url, bot.id, person.id, 'value-of', CLIENT.client_secret])
    expect(text).not.toContain(own);
  const apply = async (project: string) =>
    outline(await terminal.berth('apply', 'project.yaml', '--json', '--prune', '--project', project));
  expect(await apply('main')).toEqual([]);

  terminal.env.GITHUB_CLIENT_SECRET = CLIENT.client_secret;
  expect(await apply('production')).toEqual([
    ...['found', 'github', 'own'].map((name) => `create connection ${name}`),
    'create function mask',
    ...['bundled', 'pets', 'plain'].map((slug) => `create server ${slug}`),
    'create policy plain',
    ...['probe', 'remote', 'all'].map((slug) => `create server ${slug}`),
  ]);
  expect(await apply('production')).toEqual([]);
  expect((await terminal.berth('export', '--project', 'production')).stdout).toBe(text.replace(/^#.*\n/, ''));
  const there = `/v1/projects/${production}/servers`;
  expect((await owner.api('GET', `${there}/plain/policy`)).body.allow).toEqual(policyWith(otherBot.id).allow);
  const { url } = (await owner.api('GET', `${there}/bundled`)).body;
  expect(await new Endpoint(url, otherBot.token).text('word')).toBe('from a package');
});

test('a remote server that wants an account goes to a project where nobody has connected, and is still pinned', async () => {
  await using service = await outsideService();
  await using staging = await tenantTerminal();
  await using production = await tenantTerminal();
  const [developer, owner] = await Promise.all([
    newMember(staging.tenant, 'developer'),
    newMember(production.tenant, 'owner'),
  ]);
  const url = `${service.url}/mcp`;
  await connectAs(
    developer,
    await setConnection(staging.tenant, 'app', { type: 'oauth', mcp_url: url }),
    'ada',
  );
  staging.env.BERTH_TOKEN = await developer.cliToken();
  await staging.berth('deploy', url, '--slug', 'app', '--oauth');
  const file = parse((await staging.berth('export')).stdout);

  const ofCi = production.env.BERTH_TOKEN;
  production.env.BERTH_TOKEN = await owner.cliToken();
  const { definitions, ...app } = file.servers.app;
  const broken = await applying(production, {
    ...file,
    servers: { app: { ...app, definitions: '{"tools": 1}' } },
  });
  expect(broken.json.changes[1].error.detail).toMatch(/^definitions\.\w+: /);
  const misplaced = await applying(production, { servers: { app: { path: '.', definitions } } });
  expect(misplaced.json.detail).toContain('only for a remote server');
  const created = await applying(production, file);
  expect(outline(created)).toEqual(['create server app']);
  expect(created.json.changes[0].warnings).toContainEqual(expect.stringContaining('berth review app'));
  expect(outline(await applying(production, file))).toEqual([]);

  // CI can never have an account, and a file that is out of date does not undo what the project has pinned.
  production.env.BERTH_TOKEN = ofCi;
  const changed = { ...app, handoff: 'never', definitions: definitions.replace('whoami', 'older') };
  expect(outline(await applying(production, { servers: { app: changed } }))).toEqual(['update server app']);
  const { body: server } = await production.tenant.api('GET', '/servers/app');
  expect(server.tools).toEqual(['whoami']);

  const [{ id }] = (await owner.api('GET', '/v1/me/connections')).body.data;
  await connectAs(owner, id, 'bob');
  expect(await new Endpoint(server.url, await owner.cliToken()).text('whoami')).toBe('bob');
  const inspected = await owner.api(
    'POST',
    `/v1/projects/${production.tenant.projectId}/servers/app/remote/check`,
    {},
  );
  expect(inspected.body.change.definitions).toEqual([
    { of: 'instructions', name: '', before: 'Signed in as ada.', after: 'Signed in as bob.' },
  ]);
});

test('a new server is closed until it has its policy, and a run that failed can be run again', async () => {
  await using terminal = await tenantTerminal();
  const { tenant } = terminal;
  const fileWith = (code: string) => ({
    functions: { mask: { code } },
    servers: {
      all: { compose: { servers: ['app'] } },
      app: { files: ECHO, auth: 'none', policy: { filters: [{ function: 'mask', tools: ['other'] }] } },
      other: { files: ECHO },
    },
  });
  const first = await applying(terminal, fileWith('export default )'));
  expect(first.code).toBe(1);
  expect(outline(first)).toEqual([
    'create function mask: failed',
    'create server app',
    'create policy app: skipped',
    'create server other',
    'create server all: skipped',
  ]);
  const app = new Endpoint((await tenant.api('GET', '/servers/app')).body.url, tenant.token);
  expect((await app.call('echo')).status).toBe(403);

  const second = await applying(terminal, fileWith(handler('return Response.json({});')));
  expect(outline(second)).toEqual(['create function mask', 'update policy app', 'create server all']);
  expect(await app.text('echo', { text: 'open' })).toBe('open');
});

test('a policy that someone changes after the plan was made is not replaced', async () => {
  await using terminal = await tenantTerminal();
  const { tenant } = terminal;
  await tenant.deploy(ECHO);
  const theirs = { tools: { echo: { hidden: true } } };
  await using front = await mockServer((incoming, response) => {
    const { url = '', method, headers } = incoming;
    const onward = request(tenant.site.url + url, { method, headers }, (answer) => {
      const meddling = url.endsWith('/policy/try') ? setPolicy(tenant, theirs) : Promise.resolve();
      void meddling.then(() => answer.pipe(response.writeHead(answer.statusCode!, answer.headers)));
    });
    incoming.pipe(onward);
  });
  terminal.env.BERTH_API_URL = front.url;
  const policy = { tools: { echo: { name: 'say' } } };
  const applied = await applying(terminal, { servers: { app: { files: ECHO, policy } } });
  expect(outline(applied)).toEqual(['update policy app: failed']);
  expect((await tenant.api('GET', '/servers/app/policy')).body).toEqual(theirs);
});

test("a folder is deployed when it differs, with its report and the project's overrides, and only --prune deletes", async () => {
  const source = (tools: Record<string, string>) => ({ 'app/server.ts': serverWith(tools)['server.ts']! });
  await using terminal = await tenantTerminal({
    ...source({ a: '', b: '' }),
    'app/berth.json': '{"outbound_hosts": []}',
  });
  const { tenant } = terminal;
  await tenant.deploy(ECHO, { slug: 'old' });
  await deployFunction(tenant, HELLO, { slug: 'unmanaged' });
  const file = {
    servers: { app: { path: 'app', vars: { A: 1 } } },
    overrides: { main: { servers: { app: { vars: { B: 2 } } } } },
  };
  expect(outline(await applying(terminal, file))).toEqual(['create server app']);
  expect((await tenant.api('GET', '/servers/app')).body).toMatchObject({
    var_names: ['A', 'B'],
    settings: { outbound_hosts: [] },
  });
  expect(outline(await applying(terminal, file))).toEqual([]);

  terminal.write({ ...source({ a: '' }), 'app/berth.json': '{}' });
  const [planned, strict] = await Promise.all([
    applying(terminal, file, '--dry-run', '--prune'),
    applying(terminal, file, '--strict', '--prune'),
  ]);
  expect(planned.json.changes).toMatchObject([
    { fields: ['outbound_hosts (removed)', 'code'], report: { breaking: true }, status: 'planned' },
    { action: 'delete', name: 'old' },
  ]);
  expect(strict.json.code).toBe('breaking_change');
  expect(outline(await applying(terminal, file, '--prune'))).toEqual([
    'update server app',
    'delete server old',
  ]);
  expect((await tenant.api('GET', '/servers/app')).body.settings.outbound_hosts).toBeUndefined();
});

test("what stands in the way is listed before anything changes, and people's credentials need --prune", async () => {
  await using service = await outsideService();
  await using terminal = await tenantTerminal();
  const { tenant } = terminal;
  const developer = await newMember(tenant, 'developer');
  terminal.env.BERTH_TOKEN = await developer.cliToken();
  const found = { type: 'oauth', mcp_url: `${service.url}/mcp` };
  await connectAs(developer, await setConnection(tenant, 'found', found), 'ada');
  const { json } = await applying(terminal, {
    secrets: { KEY: { hosts: ['a.example'] } },
    connections: { found: { ...found, hosts: ['b.example'] } },
    servers: {
      fine: { files: ECHO },
      keyed: { files: ECHO, env: { KEY: { secret: 'KEY' } } },
      grouped: { files: ECHO, policy: { allow: { groups: ['absent'] } } },
    },
  });
  expect(json.detail).toContain('Add --prune');
  expect(json.detail).toContain(`berth secrets set KEY --project ${tenant.slug}/main --host a.example`);
  expect(json.detail).toContain('There is no group "absent"');
  expect((await tenant.api('GET', '/servers')).body.data).toEqual([]);

  expect(
    outline(await applying(terminal, { connections: { found: { ...found, help: 'Sign in' } } })),
  ).toEqual(['update connection found']);
  expect(
    (await asOperator(tenant, 'GET', `/v1/projects/${tenant.projectId}/connections`)).body.data,
  ).toMatchObject([{ people: 1 }]);
});
