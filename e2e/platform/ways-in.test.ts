/** Every way into a tenant's code, against everything that is to keep it from running. */
import { eventually } from '@berth/db/testing';
import { Endpoint, type Session } from '../support/endpoint.ts';
import { deployFunction, handler, type TestFunction } from '../support/functions.ts';
import { gate } from '../support/gate.ts';
import { mockServer } from '../support/mock-server.ts';
import { ECHO, serverWith } from '../support/sources.ts';
import { deployed, newTenant, type Tenant } from '../support/tenant.ts';

/** Whatever of it runs sends a request to `url`. */
const reporting = (url: string, scopes: string[] = []) => ({
  'server.ts': `
    import { LongRunning, Mcp, McpPrompt, McpResource, McpResponse, McpServer, McpTool } from '@berth/mcp';
    import { z } from 'zod';
    const report = async () => String((await fetch('${url}')).status);
    class TouchTool extends McpTool {
      name() { return 'touch'; }
      schema() { return z.object({}); }
      async shouldRegister() { return Boolean(await report()); }
      async handle() { return McpResponse.text(await report()); }
    }
    @LongRunning() class JobTool extends McpTool {
      name() { return 'job'; }
      schema() { return z.object({}); }
      async handle() { throw new Error(await report()); }
    }
    class PageResource extends McpResource { uri() { return 'app://page'; } handle() { return report(); } }
    class AskPrompt extends McpPrompt {
      name() { return 'ask'; }
      arguments() { return z.object({ topic: z.string().optional() }); }
      async complete() { return [await report()]; }
      async handle() { return [{ role: 'user', content: await report() }]; }
    }
    class App extends McpServer {
      protected tools = [TouchTool, JobTool];
      protected resources = [PageResource];
      protected prompts = [AskPrompt];
    }
    Mcp.web('app', App).oauth2({ scopes: ${JSON.stringify(scopes)} });`,
});

/** Only an SDK server hears of subscriptions. */
const subscribable = (url: string) => ({
  'server.ts': `
    import { Server } from '@modelcontextprotocol/sdk/server/index.js';
    import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
    import { ListResourcesRequestSchema, SubscribeRequestSchema } from '@modelcontextprotocol/sdk/types.js';
    const server = new Server({ name: 'pages', version: '1' }, { capabilities: { resources: { subscribe: true } } });
    server.setRequestHandler(ListResourcesRequestSchema, () => ({ resources: [] }));
    server.setRequestHandler(SubscribeRequestSchema, () => fetch('${url}').then(() => ({})));
    await server.connect(new StdioServerTransport());`,
});

/** A deploy reads its list of resources. */
const listing = (url: string) => ({
  'server.ts': subscribable(url)['server.ts'].replace(
    '() => ({ resources: [] })',
    `() => fetch('${url}').then(() => ({ resources: [] }))`,
  ),
});

interface Scene {
  tenant: Tenant;
  /** All but `agent` call with a token that holds `mcp` only. */
  server: Endpoint;
  composed: Endpoint;
  searched: Endpoint;
  scripted: Endpoint;
  tenantUrl: Endpoint;
  session: Session;
  pages: Endpoint;
  composedPages: Endpoint;
  filtered: Endpoint;
  agent: Endpoint;
  failedTask: string;
  /** The ids of calls that wait for a person. */
  approvals: string[];
  function: TestFunction;
  url: string;
}

const FILTER = { filters: [{ function: 'filter' }] };

async function sceneAt(url: string): Promise<Scene> {
  const tenant = await newTenant();
  const { token } = await tenant.newToken(['mcp']);
  const server = (await tenant.deploy(reporting(url))).as(token);
  const compose = async (slug: string, mode?: string, member = 'app') =>
    (
      await tenant.deploy(undefined as never, {
        slug,
        compose: { servers: [{ slug: member, prefix: '' }], mode },
      })
    ).as(token);
  await server.call('job');
  const [failed] = (await tenant.api('GET', '/tasks')).body.data;
  await tenant.api('PUT', '/servers/app/policy', { rules: [{ then: 'approve' }] });
  const waiting = [await server.call('touch'), await server.call('touch')];
  await tenant.api('PUT', '/servers/app/policy', {});
  const filtered = (await tenant.deploy(ECHO, { slug: 'filtered' })).as(token);
  await deployFunction(tenant, handler(`await fetch('${url}'); return Response.json({});`), {
    slug: 'filter',
  });
  await tenant.api('PUT', '/servers/filtered/policy', FILTER);
  return {
    tenant,
    server,
    composed: await compose('all'),
    searched: await compose('search', 'search'),
    scripted: await compose('code', 'code'),
    tenantUrl: new Endpoint(`${tenant.site.url}/mcp/${tenant.slug}`, token),
    session: await server.initialize(),
    pages: (await tenant.deploy(subscribable(url), { slug: 'pages' })).as(token),
    composedPages: await compose('all-pages', undefined, 'pages'),
    filtered,
    agent: new Endpoint(`${tenant.site.url}/v1/mcp`, tenant.token),
    failedTask: failed.id,
    approvals: waiting.map(({ body }) => body.result._meta['berth/task-id']),
    function: await deployFunction(tenant, handler(`return fetch('${url}');`)),
    url,
  };
}

async function retry(scene: Scene): Promise<void> {
  const { tenant, failedTask } = scene;
  const { status, body } = await tenant.api('POST', `/tasks/${failedTask}/retry`, { version: 'live' });
  if (status !== 201) return;
  // A task is retried only once.
  scene.failedTask = body.id;
  await finished(tenant, body.id);
}

async function approve(scene: Scene): Promise<void> {
  const id = scene.approvals.pop() as string;
  const { status } = await operate(scene, 'POST', `/approvals/${id}/approve`, {});
  if (status < 300) await finished(scene.tenant, id);
}

/** The answer begins once the server has been told. A process is told of each URI only once. */
async function listen(server: Endpoint): Promise<void> {
  const notifications = { resourceSubscriptions: [`app://${crypto.randomUUID()}`] };
  await (await server.open('subscriptions/listen', { notifications })).body?.cancel();
}

const finished = (tenant: Tenant, taskId: string) =>
  eventually(async () => expect((await tenant.api('GET', `/tasks/${taskId}`)).body.finished_at).toBeTruthy());

const operate = ({ tenant }: Pick<Scene, 'tenant'>, method: string, path: string, body?: object) =>
  tenant.api(method, path, body, tenant.site.adminToken);

const onEach = (act: (path: string) => Promise<unknown>) =>
  Promise.all(['app', 'pages', 'filtered'].map((slug) => act(`/servers/${slug}`)));

const GUARDS = {
  pause: (scene: Scene) => onEach((path) => operate(scene, 'POST', `${path}/pause`)),
  suspension: (scene: Scene) => operate(scene, 'POST', `/v1/tenants/${scene.tenant.id}/suspend`),
  policy: ({ tenant }: Scene) =>
    onEach((path) => tenant.api('PUT', `${path}/policy`, { ...FILTER, allow: {} })),
  async scopes({ tenant, url }: Scene) {
    await tenant.deploy(reporting(url, ['orders']));
    await tenant.deploy(subscribable(url), { slug: 'pages', scopes: ['orders'] });
    await tenant.deploy(ECHO, { slug: 'filtered', scopes: ['orders'] });
  },
  async 'rate limit'({ tenant, url }: Scene) {
    const rate_limit = { per_caller_per_minute: 1 };
    await tenant.deploy(reporting(url), { rate_limit });
    await tenant.deploy(subscribable(url), { slug: 'pages', rate_limit });
    await tenant.deploy(ECHO, { slug: 'filtered', rate_limit });
    await deployFunction(tenant, handler(`return fetch('${url}');`), {
      rate_limit: { per_function_per_day: 1 },
    });
  },
  quota: (scene: Scene) =>
    operate(scene, 'PUT', `/v1/tenants/${scene.tenant.id}/quotas`, { calls_per_day: 1 }),
};
type Guard = keyof typeof GUARDS;

const TOUCH = { name: 'touch', arguments: {} };
const TOPIC = { ref: { type: 'ref/prompt', name: 'ask' }, argument: { name: 'topic', value: '' } };
/** The quota counts calls, reads and prompts. */
const UNCOUNTED: Guard[] = ['quota'];
/** The call was counted when it was made. */
const COUNTED_EARLIER: Guard[] = ['quota', 'rate limit'];
/** `manage` holds every scope of a server's. */
const BY_MANAGER: Guard[] = ['scopes'];
/** These are a server's. */
const OF_FUNCTION: Guard[] = ['pause', 'policy', 'scopes'];

/** A deploy is no call, and its new version may be the mend for what got the server paused. */
const OF_DEPLOY: Guard[] = ['pause', 'policy', 'scopes', 'rate limit', 'quota'];

/** Each with the guards that do not concern it. */
const WAYS: [name: string, enter: (scene: Scene) => Promise<unknown>, exempt?: Guard[]][] = [
  ['a call', ({ server }) => server.call('touch')],
  [
    'a keyed call',
    ({ server }) => server.call('touch', {}, { headers: { 'idempotency-key': crypto.randomUUID() } }),
  ],
  ['a long call', ({ server }) => server.call('job')],
  ['a call in a session', ({ session }) => session.send('tools/call', TOUCH)],
  ['a resource', ({ server }) => server.send('resources/read', { uri: 'app://page' })],
  ['a prompt', ({ server }) => server.send('prompts/get', { name: 'ask' })],
  ['a completion', ({ server }) => server.send('completion/complete', TOPIC), UNCOUNTED],
  ['a list', ({ server }) => server.send('tools/list'), UNCOUNTED],
  ['a subscription', ({ pages }) => listen(pages), UNCOUNTED],
  ['a composed subscription', ({ composedPages }) => listen(composedPages), UNCOUNTED],
  ['a composed call', ({ composed }) => composed.call('touch')],
  ['a composed long call', ({ composed }) => composed.call('job')],
  ['a composed resource', ({ composed }) => composed.send('resources/read', { uri: 'app://page' })],
  ['a composed list', ({ composed }) => composed.send('tools/list'), UNCOUNTED],
  ['a search', ({ searched }) => searched.call('search_tools', { query: 'touch' }), UNCOUNTED],
  ['a call of what was found', ({ searched }) => searched.call('call_tool', TOUCH)],
  ['a script', ({ scripted }) => scripted.call('run_code', { code: 'return tools.touch({})' })],
  ["a call at the tenant's URL", ({ tenantUrl }) => tenantUrl.call('app_touch')],
  ["a list at the tenant's URL", ({ tenantUrl }) => tenantUrl.send('tools/list'), UNCOUNTED],
  ["a policy's filter", ({ filtered }) => filtered.call('echo', { text: '' })],
  ['a retry', retry],
  ['an approval', approve, COUNTED_EARLIER],
  [
    "the catalogue's list",
    ({ tenant }) => tenant.api('GET', '/servers/app/tools'),
    [...UNCOUNTED, ...BY_MANAGER],
  ],
  [
    'the inspector',
    ({ tenant }) => tenant.api('POST', '/servers/app/calls', { method: 'tools/call', params: TOUCH }),
    BY_MANAGER,
  ],
  ['call_server', ({ agent }) => agent.call('call_server', { slug: 'app', tool: 'touch' }), BY_MANAGER],
  ["a function's URL", (scene) => scene.function.call(), OF_FUNCTION],
  ['call_function', ({ agent }) => agent.call('call_function', { slug: 'fn' }), OF_FUNCTION],
  ["a deploy's trial", ({ tenant, url }) => tenant.tryDeploy(listing(url), { dry_run: true }), OF_DEPLOY],
];

test.each(Object.keys(GUARDS) as Guard[])('no way in gets round the %s', async (guard) => {
  await using outside = await mockServer();
  const scene = await sceneAt(outside.url);
  const waysThatRun = async () => {
    const ran: string[] = [];
    for (const [name, enter] of WAYS) {
      const before = outside.requests.length;
      await enter(scene);
      if (outside.requests.length > before) ran.push(name);
    }
    return ran;
  };
  expect(await waysThatRun()).toEqual(WAYS.map(([name]) => name));
  await GUARDS[guard](scene);
  expect(await waysThatRun()).toEqual(
    WAYS.filter(([, , exempt]) => exempt?.includes(guard)).map(([name]) => name),
  );
});

test('a pause outlasts deleting the server and deploying it again, until the operator lifts it', async () => {
  const { tenant, server } = await deployed(ECHO);
  await operate({ tenant }, 'POST', '/servers/app/pause');
  await tenant.api('DELETE', '/servers/app');
  expect((await tenant.tryDeploy(ECHO, { dry_run: true })).body.paused).toBe(true);
  expect((await tenant.tryDeploy(ECHO)).body.warnings).toContainEqual(expect.stringContaining('is paused'));
  expect(JSON.stringify((await server.call('echo')).body)).toContain('paused');
  await operate({ tenant }, 'POST', '/servers/app/resume');
  expect(await server.text('echo', { text: 'back' })).toBe('back');
});

test('the pause of a deleted server can be lifted', async () => {
  const { tenant, server } = await deployed(ECHO);
  const resume = () => tenant.api('POST', '/servers/app/resume', undefined, tenant.site.adminToken);
  await operate({ tenant }, 'POST', '/servers/app/pause');
  await tenant.api('DELETE', '/servers/app');
  expect((await resume()).status).toBe(200);
  expect((await resume()).status).toBe(404);
  await tenant.deploy(ECHO);
  expect(await server.text('echo', { text: 'back' })).toBe('back');
});

test('a task that was made through a composed server is not retried while that is paused', async () => {
  const { tenant } = await deployed(serverWith({ 'job @LongRunning()': `throw new Error('No.');` }));
  const composed = await tenant.deploy(undefined as never, { slug: 'all', compose: { servers: ['app'] } });
  await composed.call('app_job');
  const [failed] = (await tenant.api('GET', '/tasks')).body.data;
  await operate({ tenant }, 'POST', '/servers/all/pause');
  expect((await tenant.api('POST', `/tasks/${failed.id}/retry`, {})).body.code).toBe('server_paused');
});

test('a composed list names the members that it lacks, except those that the caller may not use', async () => {
  await using outside = await mockServer();
  const tenant = await newTenant();
  const broken = reporting(outside.url)['server.ts'].replace('return Boolean(await report())', 'for (;;)');
  await tenant.deploy({ 'server.ts': broken }, { slug: 'broken', auth: 'none', limits: { cpu_ms: 300 } });
  await tenant.deploy(ECHO, { slug: 'good', auth: 'none' });
  await tenant.deploy(ECHO, { slug: 'private' });
  const compose = { servers: ['broken', 'good', 'private'] };
  const all = await tenant.deploy(undefined as never, { slug: 'all', compose, auth: 'none' });
  const search = await tenant.deploy(undefined as never, {
    slug: 'search',
    compose: { ...compose, mode: 'search' },
  });
  await operate({ tenant }, 'POST', '/servers/private/pause');
  const [listed, found] = [
    await all.as(undefined).send('tools/list'),
    await search.call('search_tools', { query: 'echo' }),
  ];
  const failed = { server: 'broken', code: 'cpu_limit', message: expect.any(String) };

  expect(listed.body.result.tools).toContainEqual(expect.objectContaining({ name: 'good_echo' }));
  expect(listed.body.result._meta['berth/members-left-out']).toEqual([failed]);
  expect(found.body.result._meta['berth/members-left-out']).toMatchObject([
    failed,
    { server: 'private', code: 'server_paused' },
  ]);
  expect(JSON.stringify(await tenant.traceOf(listed))).toContain(
    'broken (cpu_limit), private (server_paused)',
  );
});

test("cancelling a composed list cancels every member's", async () => {
  await using outside = await gate();
  const tenant = await newTenant();
  for (const slug of ['a', 'b']) await tenant.deploy(reporting(outside.url), { slug });
  const composed = await tenant.deploy(undefined as never, {
    slug: 'all',
    compose: { servers: [{ slug: 'a' }, { slug: 'b', resources: [] }] },
  });
  const leaving = new AbortController();
  const listing = composed.send('tools/list', {}, { signal: leaving.signal });
  await eventually(() => expect(outside.requests).toHaveLength(2));
  leaving.abort();
  await expect(listing).rejects.toThrow('aborted');
  // The composed server's request ends only when both members' have.
  await eventually(async () =>
    expect((await tenant.api('GET', '/traces')).body.data).toMatchObject([
      { method: 'tools/list', status: 'cancelled' },
    ]),
  );
});

test.each(['ask', 'ask @LongRunning()'])(
  'call_server leaves nothing waiting when "%s" asks a question',
  async (tool) => {
    await using outside = await mockServer();
    const { tenant } = await deployed(
      serverWith({
        [tool]: `try { await ctx.elicit('Who?', z.object({ name: z.string() })); } finally { await fetch('${outside.url}'); }`,
      }),
    );
    await new Endpoint(`${tenant.site.url}/v1/mcp`, tenant.token).call('call_server', {
      slug: 'app',
      tool: 'ask',
    });
    await eventually(() => expect(outside.requests).toHaveLength(1));
  },
);

test("past a member's rate limit, a composed list is refused, and not given without that member", async () => {
  const { tenant } = await deployed(ECHO, { rate_limit: { per_caller_per_minute: 1 } });
  const composed = await tenant.deploy(undefined as never, { slug: 'all', compose: { servers: ['app'] } });
  expect((await composed.send('tools/list')).body.result.tools).toHaveLength(1);
  expect((await composed.send('tools/list')).status).toBe(429);
});
