import { CLIENTS } from '../support/clients.ts';
import { Endpoint, textOf } from '../support/endpoint.ts';
import { asOperator, giveRole, newGroup } from '../support/groups.ts';
import { eventsOf } from '../support/http.ts';
import { OAuthClient, statusWith } from '../support/oauth.ts';
import { newMember, type Visitor } from '../support/people.ts';
import { ask, decide, savePolicy, toolsAt, waitFor } from '../support/policies.ts';
import { ECHO, serverWith } from '../support/sources.ts';
import { ExtensionTask } from '../support/tasks.ts';
import { newTenant, type Tenant } from '../support/tenant.ts';

const WHO = serverWith({
  who: `return text(ctx.caller.scopes.join());`,
  long: `yield { progress: 1 }; return text('done');`,
});

let tenant: Tenant;
let staging: string;
let ada: Visitor;
let team: Endpoint;

const names = async (server = team) => (await toolsAt(server)).map(({ name }) => name);
const ALL = ['app_echo', 'staging_jobs_who', 'staging_jobs_long', 'wait_for_task'];
const inStaging = (method: string, path: string, body?: object) =>
  asOperator(tenant, method, `/v1/projects/${staging}${path}`, body);

beforeAll(async () => {
  tenant = await newTenant();
  await tenant.deploy(ECHO);
  staging = (await asOperator(tenant, 'POST', '/projects', { slug: 'staging' })).body.id;
  await inStaging('POST', '/servers', { slug: 'jobs', files: WHO });
  await inStaging('PUT', '/listing', { listed: true });
  ada = await newMember(tenant, 'user');
  team = new Endpoint(`${tenant.site.url}/mcp/${tenant.slug}`, await ada.cliToken());
});

test.each(CLIENTS)(
  '%s uses the servers of every project at one URL, with one sign-in',
  async (_name, connect) => {
    const { access_token } = await (await OAuthClient.register(tenant.site)).connect(ada, team);
    await using client = await connect(team.as(access_token));
    expect((await client.sdk.listTools()).tools.map(({ name }) => name)).toEqual(ALL);
    expect((await client.call('staging_jobs_long', {}, { onprogress() {} })).content[0].text).toBe('done');
    expect(await statusWith(new Endpoint(`${team.url}/main/app`, undefined), access_token)).toBe(401);
  },
);

test('a call is traced at its server, and its task is found from any project', async () => {
  expect((await tenant.traceOf(await team.call('app_echo', { text: 'hi' }))).name).toBe('tools/call echo');
  expect(await (await ExtensionTask.start(team, 'staging_jobs_long')).text()).toBe('done');
  const session = await team.initialize();
  const { taskId } = (await session.send('tools/call', { name: 'staging_jobs_long', task: {} })).body.result
    .task;
  expect(textOf(await session.send('tasks/result', { taskId }))).toBe('done');
  expect((await session.fetch('DELETE')).status).toBeLessThan(300);
});

test('strangers get nothing, and learn nothing of what exists', async () => {
  const { token: ofServer } = await tenant.newToken(['mcp'], { server: 'app' });
  for (const token of [undefined, (await newTenant()).token, ofServer])
    expect((await team.as(token).send('tools/list')).status).toBe(401);
  const missing = await new Endpoint(`${tenant.site.url}/mcp/nobody`, undefined).send('tools/list');
  expect(missing.headers.get('www-authenticate')).toContain('oauth-protected-resource/mcp/nobody');
});

test('each caller has only their projects, with their scopes in each', async () => {
  const guest = await newMember(tenant, 'guest');
  const own = team.as(await guest.cliToken());
  expect(await names(own)).toEqual([]);
  await asOperator(tenant, 'PUT', `/v1/projects/${staging}/roles/${guest.me.id}`, {
    role: 'user',
    scopes: ['orders'],
  });
  await giveRole(tenant, guest.me.id, 'developer');
  expect(await own.text('staging_jobs_who')).toBe('mcp,orders');
  expect(await names(team.as((await tenant.newToken(['mcp'])).token))).toEqual(['app_echo']);
});

test("it follows listings, a person's choices, policies and deploys, and says so on an open stream", async () => {
  const events = eventsOf(
    await team.open('subscriptions/listen', { notifications: { toolsListChanged: true } }),
  );
  await events.next();
  const after = async (change: Promise<unknown>) => {
    await change;
    expect((await events.next()).value.method).toBe('notifications/tools/list_changed');
    return await names();
  };
  const choose = (on: boolean | null) =>
    ada.api('PUT', `/v1/projects/${staging}/servers/jobs/choice`, { on });
  expect(await after(inStaging('PUT', '/listing', { listed: false }))).toEqual(['app_echo']);
  expect(await after(choose(true))).toEqual(ALL);
  expect(await after(choose(false))).toEqual(['app_echo']);
  expect(await after(savePolicy(tenant, { allow: {} }))).toEqual([]);
  expect((await team.call('app_echo')).body.error.message).toBe('Unknown tool: app_echo');
  expect(await after(tenant.deploy(ECHO, { slug: 'new' }))).toEqual(['new_echo']);
  await events.return(undefined);
  await Promise.all([
    savePolicy(tenant, {}),
    tenant.api('DELETE', '/servers/new'),
    choose(null),
    inStaging('PUT', '/listing', { listed: true }),
  ]);
});

test('a server that answers only through a composed one comes with the policy of that one', async () => {
  await newGroup(tenant, 'crew', { people: [ada.me.id] });
  await tenant.deploy(WHO, { slug: 'inner' });
  await tenant.deploy(undefined as never, {
    slug: 'front',
    compose: { servers: ['inner', 'app'], mode: 'search' },
  });
  await savePolicy(tenant, { direct: false }, 'inner');
  await savePolicy(
    tenant,
    { allow: { groups: ['crew'] }, tools: { inner_long: { hidden: true } }, rules: [{ then: 'approve' }] },
    'front',
  );
  expect((await names()).filter((name) => name.includes('front'))).toEqual(['front_inner_who']);
  const id = await ask(team, 'front_inner_who');
  await decide(tenant, id, 'approve');
  expect(textOf(await waitFor(team, id))).toBe('mcp');
  expect((await names(team.as(tenant.token))).join()).not.toContain('inner');
});

test('with many tools it offers search', async () => {
  const many = Object.fromEntries(
    Array.from({ length: 60 }, (_each, index) => [`tool${index}`, `return text(${index});`]),
  );
  await tenant.deploy(serverWith(many), { slug: 'many' });
  expect(await names()).toEqual(['search_tools', 'call_tool']);
  expect(await team.text('search_tools', { query: 'echo' })).toContain('app_echo');
  expect(await team.text('call_tool', { name: 'many_tool7' })).toBe('7');
});
