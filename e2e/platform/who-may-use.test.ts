import { Endpoint } from '../support/endpoint.ts';
import { asOperator, giveRole, newGroup, setPolicy } from '../support/groups.ts';
import { read } from '../support/http.ts';
import { consentAt, OAuthClient, SHOP, statusWith, whoami } from '../support/oauth.ts';
import { newEmail, newMember, Visitor } from '../support/people.ts';
import { signInProvider } from '../support/sign-in-provider.ts';
import { ECHO, serverWith } from '../support/sources.ts';
import { deployed, newTenant, type Tenant } from '../support/tenant.ts';

const slugsIn = ({ body }: any) => body.data.map(({ slug }: any) => slug).toSorted();
const toolsAt = async (server: Endpoint) =>
  (await server.send('tools/list')).body.result.tools.map(({ name }: any) => name);

async function consentTo(person: Visitor, resource: string | undefined) {
  const client = await OAuthClient.register(person.site);
  return (await person.api('GET', await consentAt(person, client.url({ resource })))).body;
}

describe('a policy', () => {
  let tenant: Tenant;
  let app: Endpoint;
  let all: Endpoint;
  let searched: Endpoint;
  let ada: Visitor;
  let bob: Visitor;
  let group: string;
  const tokens = { ada: '', bob: '' };
  beforeAll(async () => {
    ({ tenant, server: app } = await deployed(SHOP));
    await tenant.deploy(ECHO, { slug: 'open' });
    const compose = (slug: string, mode: string) =>
      tenant.deploy(undefined as never, { slug, compose: { servers: ['app', 'open'], mode } });
    [all, searched] = [await compose('all', 'list'), await compose('searched', 'search')];
    [ada, bob] = [await newMember(tenant, 'user'), await newMember(tenant, 'user')];
    Object.assign(tokens, { ada: await ada.cliToken(), bob: await bob.cliToken() });
    group = await newGroup(tenant, 'Support', { people: [ada.me.id] });
  });
  beforeEach(() => setPolicy(tenant, { allow: { groups: ['support'] } }));

  test('lets in only its groups, people and tokens, and outlasts a deploy', async () => {
    expect((await whoami(app, tokens.ada)).groups).toEqual(['Support']);
    expect((await app.as(tokens.bob).call('whoami')).body.error.data.code).toBe('denied_by_policy');
    const ci = await tenant.newToken(['mcp']);
    await setPolicy(tenant, { allow: { people: [bob.me.id], tokens: [ci.id] } });
    await tenant.deploy(SHOP, { auth: 'none' });
    const callers = [tokens.ada, tokens.bob, ci.token, tenant.token, tenant.site.adminToken, undefined!];
    expect(await Promise.all(callers.map((token) => statusWith(app, token)))).toEqual([
      403, 200, 200, 403, 403, 401,
    ]);
    await tenant.deploy(SHOP);
  });

  test('leaves no sign of a member at a composed server', async () => {
    expect(await toolsAt(all.as(tokens.ada))).toContain('app_whoami');
    expect((await toolsAt(all.as(tokens.bob))).filter((name: string) => name.startsWith('app_'))).toEqual([]);
    expect((await all.as(tokens.bob).call('app_whoami')).body.error.message).toBe('Unknown tool: app_whoami');
    const search = (token: string) => searched.as(token).text('search_tools', { query: 'whoami' });
    expect(await search(tokens.ada)).toContain('app_whoami');
    expect(await search(tokens.bob)).not.toContain('app_whoami');
  });

  test('keeps a server out of lists of servers, and is refused at consent', async () => {
    expect(slugsIn(await ada.api('GET', '/v1/me/servers'))).toEqual(['all', 'app', 'open', 'searched']);
    const first = await bob.api('GET', '/v1/me/servers?limit=2');
    const rest = await bob.api('GET', `/v1/me/servers?limit=2&cursor=${first.body.next_cursor}`);
    expect(new Set([first, rest].flatMap(slugsIn))).toEqual(new Set(['all', 'open', 'searched']));
    expect((await consentTo(bob, app.url)).obstacle).toContain('does not let you');
    expect((await consentTo(bob, undefined)).choices.map(({ name }: any) => name)).not.toContain('app');
    const { access_token } = await (await OAuthClient.register(tenant.site)).connect(ada, app);
    expect(await statusWith(app, access_token)).toBe(200);
  });

  test('with `direct: false` answers only through a composed server, and the review says so', async () => {
    await setPolicy(tenant, { allow: { groups: ['Support'] }, direct: false });
    expect(await statusWith(app, tokens.ada)).toBe(403);
    expect(await all.as(tokens.ada).text('app_whoami')).toContain(ada.me.id);
    const { users } = (await tenant.api('GET', '/servers/app/access')).body;
    expect(users.filter(({ obstacle }: any) => !obstacle)).toMatchObject([
      { id: ada.me.id, direct: false, through: ['all', 'searched'] },
    ]);
    const ofBob = (await asOperator(tenant, 'GET', `/members/${bob.me.id}/servers`)).body.data;
    expect(ofBob.find(({ slug }: any) => slug === 'all').members).toEqual(['open']);
  });

  test("closes a composed server's streams for those who lose a member", async () => {
    const stream = await all
      .as(tokens.ada)
      .open('subscriptions/listen', { notifications: { toolsListChanged: true } });
    await setPolicy(tenant, { allow: {} });
    expect(JSON.stringify((await read(stream)).body)).toContain('denied_by_policy');
  });

  test('judges a retry by the groups that its caller is in now', async () => {
    const jobs = await tenant.deploy(serverWith({ job: `yield { progress: 1 }; throw new Error('No.');` }), {
      slug: 'jobs',
    });
    const crew = await newGroup(tenant, 'crew', { people: [bob.me.id] });
    await setPolicy(tenant, { allow: { groups: ['crew'] } }, 'jobs');
    await jobs.as(tokens.bob).call('job');
    await asOperator(tenant, 'PATCH', `/groups/${crew}`, { remove: [bob.me.id] });
    const [{ id }] = (await tenant.api('GET', '/tasks')).body.data;
    expect((await tenant.api('POST', `/tasks/${id}/retry`, {})).body.code).toBe('denied_by_policy');
  });

  test('names only what exists, and what it names cannot come back as something else', async () => {
    for (const allow of [{ groups: ['suport'] }, { people: [ada.me.name] }, { tokens: [tenant.token] }]) {
      const { status, body } = await setPolicy(tenant, { allow });
      expect(status).toBe(400);
      expect(JSON.stringify(body)).not.toContain(tenant.token);
    }
    expect((await asOperator(tenant, 'DELETE', `/groups/${group}`)).body.detail).toContain('main/app');
    const gone = await newMember(tenant, 'user');
    await asOperator(tenant, 'PATCH', `/groups/${group}`, { add: [gone.me.id] });
    await setPolicy(tenant, { allow: { people: [gone.me.id, bob.me.id] } });
    await asOperator(tenant, 'DELETE', `/members/${gone.me.id}`);
    expect((await tenant.api('GET', '/servers/app/policy')).body).toEqual({ allow: { people: [bob.me.id] } });
    expect(
      (await asOperator(tenant, 'GET', '/groups')).body.data.find(({ id }: any) => id === group).people,
    ).toEqual([ada.me.id]);
  });
});

test("changing a policy keeps what the server's process remembers", async () => {
  const { tenant, server } = await deployed(
    serverWith({ count: 'return text((globalThis.n = (globalThis.n ?? 0) + 1));' }),
    { state: 'shared' },
  );
  await server.text('count');
  await setPolicy(tenant, { direct: true });
  expect(await server.text('count')).toBe('2');
});

test('a role in one project holds there alone, for its tokens and its agents too', async () => {
  const { tenant, server: production } = await deployed(SHOP);
  const staging = (await tenant.api('POST', `/v1/tenants/${tenant.id}/projects`, { slug: 'staging' })).body;
  const guest = await newMember(tenant, 'guest');
  const group = await newGroup(tenant, 'testers', { people: [guest.me.id] });
  await giveRole(tenant, group, 'developer', staging.id);
  const inStaging = (method: string, path: string, body?: object) =>
    guest.api(method, `/v1/projects/${staging.id}${path}`, body);

  const server = new Endpoint(
    (await inStaging('POST', '/servers', { slug: 'app', files: SHOP })).body.url,
    undefined,
  );
  expect(slugsIn(await guest.api('GET', '/v1/projects'))).toEqual(['staging']);
  expect(await statusWith(production, await guest.cliToken())).toBe(401);
  expect((await consentTo(guest, production.url)).obstacle).toContain('no role in its project');
  expect((await inStaging('GET', '/tokens')).body.data).toEqual([]);
  expect(
    (await inStaging('POST', '/tokens', { name: 'all', scopes: ['mcp'], whole_tenant: true })).status,
  ).toBe(403);
  expect((await inStaging('DELETE', '')).status).toBe(403);

  await giveRole(tenant, guest.me.id, 'viewer');
  const client = await OAuthClient.register(tenant.site);
  const management = new Endpoint(`${tenant.site.url}/v1/mcp`, undefined);
  const agent = management.as((await client.connect(guest, management, 'read manage')).access_token);
  const fails = async (project_id: string) =>
    (await agent.call('call_server', { project_id, slug: 'app', tool: 'whoami' })).body.result.isError;
  expect([await fails(staging.id), await fails(tenant.projectId)]).toEqual([undefined, true]);

  const made = [
    (await inStaging('POST', '/tokens', { name: 'ci', scopes: ['mcp'] })).body.token,
    (await client.connect(guest, server)).access_token,
  ];
  const statuses = () => Promise.all(made.map((token) => statusWith(server, token)));
  expect(await statuses()).toEqual([200, 200]);
  await asOperator(tenant, 'DELETE', `/groups/${group}`);
  expect(await statuses()).toEqual([401, 401]);
});

test("a group takes people from the claims of the tenant's provider, and of no other", async () => {
  await using provider = await signInProvider();
  await using other = await signInProvider();
  const tenant = await newTenant();
  const trusting = (slug: string, { url }: { url: string }) =>
    tenant.deploy(SHOP, { slug, identity_provider: { issuer: url, audience: 'berth' } });
  const [server, elsewhere] = [await trusting('app', provider), await trusting('elsewhere', other)];
  await asOperator(tenant, 'PUT', '/provider', provider.settings);
  await asOperator(tenant, 'PUT', '/join-rule', { domains: ['acme.example'], role: 'guest' });
  await giveRole(tenant, await newGroup(tenant, 'support', { provider_groups: ['helpdesk'] }), 'user');
  for (const slug of ['app', 'elsewhere']) await setPolicy(tenant, { allow: { groups: ['support'] } }, slug);

  const [person, email] = [new Visitor(tenant.site), newEmail('acme.example')];
  const signIn = (groups: string[]) =>
    provider.signIn(person, { sub: email, email, email_verified: true, groups }, { tenant: tenant.slug });
  await signIn(['/helpdesk']);
  const token = await (await person.load()).cliToken();
  expect(await statusWith(server, token)).toBe(200);
  await signIn(['support']);
  expect(await statusWith(server, token)).toBe(401);
  await signIn(['helpdesk']);

  const claims = { sub: 'eve', groups: ['helpdesk'], exp: Math.floor(Date.now() / 1000) + 600 };
  const jwt = await provider.sign(claims);
  expect([await statusWith(server, jwt), await statusWith(elsewhere, await other.sign(claims))]).toEqual([
    200, 403,
  ]);
  await asOperator(tenant, 'DELETE', '/provider');
  expect([await statusWith(server, token), await statusWith(server, jwt)]).toEqual([401, 403]);
});

test('any kind of server can require scopes, which only someone who asks can lift', async () => {
  const { tenant } = await deployed(ECHO);
  const deploy = (more: object) =>
    tenant.deploy(undefined as never, { slug: 'all', compose: { servers: ['app'] }, ...more });
  const [plain, holder] = [await tenant.newToken(['mcp']), await tenant.newToken(['mcp', 'orders:read'])];
  const server = await deploy({});
  const statuses = () =>
    Promise.all([plain, holder].map(async ({ token }) => (await server.as(token).send('tools/list')).status));
  const { report } = (
    await tenant.tryDeploy(undefined as never, {
      slug: 'all',
      compose: { servers: ['app'] },
      scopes: ['orders:read'],
    })
  ).body;
  expect(report.breaking).toBe(true);
  await deploy({});
  expect(await statuses()).toEqual([403, 200]);
  expect((await tenant.api('POST', '/servers/all/rollback', { version: 1 })).body.code).toBe('wider_access');
  await deploy({ scopes: null });
  expect(await statuses()).toEqual([200, 200]);
});

test('charts and a CSV give usage by caller, and count a composed call once', async () => {
  const { tenant } = await deployed(ECHO, { auth: 'none' });
  const all = await tenant.deploy(undefined as never, {
    slug: 'all',
    compose: { servers: ['app'] },
    auth: 'none',
  });
  const { id, token } = await tenant.newToken(['mcp'], { name: '=cmd, "x"' });
  for (const caller of [token, token, token, undefined, undefined])
    await all.as(caller).call('app_echo', { text: 'hi' });
  const charts = async (query = '') => (await tenant.api('GET', `/charts${query}`)).body;
  expect((await charts()).callers).toMatchObject([
    { id, calls: 3 },
    { id: 'anonymous', calls: 2 },
  ]);
  expect((await charts(`?caller=${id}`)).total.calls).toBe(3);
  expect((await charts('?server=app&range=7d')).callers).toMatchObject([{ calls: 3 }, { calls: 2 }]);
  expect((await tenant.api('GET', '/charts/export')).body).toContain(`${id},"'=cmd, ""x""",3,0,0`);
});
