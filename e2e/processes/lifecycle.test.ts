import { globSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { eventually } from '@berth/db/testing';
import { Endpoint, textOf } from '../support/endpoint.ts';
import { gate } from '../support/gate.ts';
import { eventsOf, request } from '../support/http.ts';
import { ALLOWED, mockServer } from '../support/mock-server.ts';
import { sharedSite, TestPlatform } from '../support/platform.ts';
import { descendantsOf, sparesOf, survivorsOf, workerdsOf } from '../support/processes.ts';
import { ECHO, serverWith } from '../support/sources.ts';
import { newTenant } from '../support/tenant.ts';

const WAITING = serverWith({
  direct: `await fetch(input.url); return text('direct');`,
  task: `yield { progress: 1 }; await fetch(input.url); return text('task');`,
  spin: 'await fetch(input.url); for (;;);',
});

const SUBSCRIBABLE = {
  'server.ts': `
    import { Server } from '@modelcontextprotocol/sdk/server/index.js';
    import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
    import { ListResourcesRequestSchema, SubscribeRequestSchema } from '@modelcontextprotocol/sdk/types.js';
    const server = new Server({ name: 'pages', version: '1' }, { capabilities: { resources: { subscribe: true } } });
    server.setRequestHandler(ListResourcesRequestSchema, () => ({ resources: [{ uri: 'app://page', name: 'page' }] }));
    server.setRequestHandler(SubscribeRequestSchema, () => ({}));
    await server.connect(new StdioServerTransport());`,
};

// These tests stop the platform, so they have one of their own, and start it with the settings that they need.
let platform: TestPlatform;
beforeAll(async () => void (platform = await TestPlatform.create({ BERTH_EGRESS_ALLOW: ALLOWED })));
afterEach(() => platform.stop());
afterAll(() => platform.remove());

const printed = async () => {
  await eventually(() => expect(platform.stdout).toContain('berth deploy'));
  const { weather } = JSON.parse(/^\{$[^]*^\}$/m.exec(platform.stdout)![0]).mcpServers;
  return {
    weather: new Endpoint(weather.url, weather.headers.Authorization.replace('Bearer ', '')),
    consoleToken: /\/console\/#token=(\S+)/.exec(platform.stdout)![1]!,
  };
};

test('the demo prints a configuration that works, and all of it is still there after a restart', async () => {
  await platform.start({}, '--demo');
  const before = await printed();
  const session = await before.weather.initialize();
  const answer = await before.weather.call('current-weather', { city: 'Oslo' });
  expect(await platform.stop()).toBe(0);

  await platform.start({ BERTH_ADMIN_TOKEN: undefined }, '--demo');
  expect(await printed()).toEqual(before);
  const again = await session.send('tools/call', { name: 'current-weather', arguments: { city: 'Oslo' } });
  expect(textOf(again)).toBe(textOf(answer));
  const read = async (path: string, token = before.consoleToken) =>
    (await request('GET', platform.url + path, token)).body;
  const project = `/v1/projects/${(await read('/v1/projects')).data[0].id}`;
  expect((await read(`${project}/traces/${answer.headers.get('berth-trace-id')}`)).status).toBe('ok');
  expect((await read(`${project}/servers/weather`)).version).toBe(1);

  const tokenFile = join(platform.storage.dataDir, 'admin-token');
  expect((await read('/v1/me', readFileSync(tokenFile, 'utf8').trim())).kind).toBe('operator');
  expect(statSync(tokenFile).mode & 0o077).toBe(0);
});

test('SIGTERM lets calls and tasks finish, ends streams, and leaves no process and no token behind', async () => {
  const tenant = await newTenant(await platform.start());
  const server = await tenant.deploy(WAITING);
  await using outside = await gate();
  const stream = eventsOf(await (await server.initialize()).fetch('GET'));
  const calls = ['direct', 'task'].map((tool) => server.text(tool, { url: outside.url }));
  await outside.reached(2);
  const children = descendantsOf(platform.pid);

  const stopped = platform.stop();
  expect((await stream.next()).done).toBe(true);
  await expect(fetch(`${platform.url}/readyz`)).rejects.toThrow('fetch failed');
  outside.open();
  expect([await Promise.all(calls), await stopped]).toEqual([['direct', 'task'], 0]);
  await eventually(() => expect(survivorsOf(children)).toEqual([]));

  const files = globSync('**', { cwd: platform.storage.dataDir, withFileTypes: true }).filter((file) =>
    file.isFile(),
  );
  expect(
    files.filter((file) => readFileSync(join(file.parentPath, file.name)).includes(tenant.token)),
  ).toEqual([]);
});

test.each(['isolate', 'process'])(
  'a task that cannot be repeated runs though its %s was killed as it started',
  async (runtime) => {
    const tenant = await newTenant(await platform.start());
    let kills = 0;
    await using outside = await mockServer((_request, response) => {
      if (kills === 0) return void response.end();
      kills--;
      for (const { pid, command } of descendantsOf(platform.pid))
        if (/^\S*\/workerd serve|^\S*node .*berth-process\.js/.test(command)) process.kill(pid, 'SIGKILL');
    });
    const files = serverWith(
      { task: `yield { progress: 1 }; return text('ran');` },
      `await fetch('${outside.url}');`,
    );
    const server = await tenant.deploy(files, { runtime });

    kills = 2;
    expect(await server.text('task')).toBe('ran');
    expect(kills).toBe(0);

    await tenant.api('POST', '/servers/app/restart');
    kills = 4;
    expect(textOf(await server.call('task'))).toContain('The server failed to start');
    expect(kills).toBe(1);
  },
);

test('a start takes the spare process, or does without one that has died, and none outlives the platform', async () => {
  const tenant = await newTenant(await platform.start());
  const [one, two] = [await tenant.deploy(ECHO, { slug: 'one' }), await tenant.deploy(ECHO, { slug: 'two' })];
  const nextSpare = () =>
    eventually(() => {
      const spares = sparesOf(platform.pid);
      expect(spares).toHaveLength(1);
      return spares[0]!;
    });

  const first = await nextSpare();
  expect(await one.text('echo', { text: 'one' })).toBe('one');
  expect(workerdsOf(platform.pid).map(({ pid }) => pid)).toEqual([first.pid]);

  process.kill((await nextSpare()).pid, 'SIGKILL');
  expect(await two.text('echo', { text: 'two' })).toBe('two');

  const last = await nextSpare();
  await platform.stop('SIGKILL');
  await eventually(() => expect(survivorsOf([last])).toEqual([]));
});

test("a stop answers a session's call that waits for an answer as interrupted, and keeps its trace", async () => {
  const tenant = await newTenant(await platform.start({ BERTH_LIMIT_DRAIN_MS: '600000' }));
  const server = await tenant.deploy(
    serverWith({ ask: `await ctx.elicit('Who?', z.object({ name: z.string() }));` }),
  );
  const session = await server.initialize(undefined, { elicitation: {} });
  // Its response begins with the question.
  const response = await session.open('tools/call', { name: 'ask', arguments: {} });
  expect(await platform.stop()).toBe(0);
  expect(await response.text()).toContain('"berth/error":"interrupted"');
  await platform.start();
  const { body } = await tenant.api('GET', `/traces/${response.headers.get('berth-trace-id')}`);
  expect(body.spans[0].attributes['error.type']).toBe('interrupted');
});

test('work that outlasts the drain is answered as interrupted', async () => {
  const server = await (
    await newTenant(await platform.start({ BERTH_LIMIT_DRAIN_MS: '200' }))
  ).deploy(WAITING);
  await using outside = await gate();
  const calls = ['direct', 'task'].map((tool) => server.call(tool, { url: outside.url }));
  await outside.reached(2);
  expect(await platform.stop()).toBe(0);
  expect((await Promise.all(calls)).map(({ body }) => body.result._meta['berth/error'])).toEqual([
    'interrupted',
    'interrupted',
  ]);
});

test.each([
  ['as installed', {}],
  ['without bubblewrap', { PATH: '/nonexistent' }],
])('no process outlives kill -9, %s', async (_name, settings) => {
  const server = await (
    await newTenant(await platform.start(settings))
  ).deploy(WAITING, { limits: { cpu_ms: 10_000 } });
  await using outside = await gate();
  const calls = Promise.allSettled(['task', 'spin'].map((tool) => server.call(tool, { url: outside.url })));
  await outside.reached(2);
  const children = descendantsOf(platform.pid);
  expect(workerdsOf(platform.pid)).toHaveLength(2);
  outside.open();
  await platform.stop('SIGKILL');
  await calls;
  await eventually(() => expect(survivorsOf(children)).toEqual([]));
});

test('sandboxes are capped in number, refused when all are busy, and reaped when idle', async () => {
  const tenant = await newTenant(
    await platform.start({
      BERTH_LIMIT_SANDBOXES: '2',
      BERTH_LIMIT_TENANT_SHARE_PERCENT: '100',
      BERTH_LIMIT_SANDBOX_IDLE_MS: '1500',
    }),
  );
  const [one, two] = [
    await tenant.deploy(WAITING, { slug: 'one' }),
    await tenant.deploy(WAITING, { slug: 'two' }),
  ];
  const third = await tenant.deploy(ECHO);
  await using outside = await gate();
  const busy = [one, two].map((server) => server.text('direct', { url: outside.url }));
  await outside.reached(2);
  const refused = await third.call('echo');
  expect([refused.status, refused.body.error.message]).toEqual([503, expect.stringContaining('(sandboxes)')]);
  outside.open();
  await Promise.all(busy);
  expect(await third.text('echo', { text: 'room' })).toBe('room');
  expect(workerdsOf(platform.pid).length).toBeLessThanOrEqual(2);
  await eventually(() => expect(workerdsOf(platform.pid)).toEqual([]));
  expect(await third.text('echo', { text: 'again' })).toBe('again');
});

test.each(['WORKER_CALLS', 'GATEWAY_REQUESTS'])(
  'one tenant cannot take all of %s, and overload is refused at once',
  async (limit) => {
    await platform.start({ [`BERTH_LIMIT_${limit}`]: '4' });
    const [greedy, quiet] = [
      await (await newTenant(platform)).deploy(WAITING),
      await (await newTenant(platform)).deploy(WAITING),
    ];
    await using outside = await gate();
    const hold = (server: typeof quiet) => server.call('direct', { url: outside.url });
    const held = [hold(greedy), hold(greedy), hold(greedy)];
    await outside.reached(3);
    const overShare = await hold(greedy);
    held.push(hold(quiet));
    await outside.reached(4);
    const full = await hold(quiet);
    expect(
      [overShare, full].map(({ status, headers, body }) => [
        status,
        headers.get('retry-after'),
        body.error.message,
      ]),
    ).toEqual([
      [429, '1', expect.stringContaining('(tenant_share_percent)')],
      [503, '1', expect.stringContaining(`(${limit.toLowerCase()})`)],
    ]);
    outside.open();
    await Promise.all(held);
    expect((await hold(greedy)).status).toBe(200);
  },
);

test.each([
  [{ BERTH_PORT: new URL(sharedSite().url).port }, /the port is in use. Set BERTH_PORT/],
  [{ BERTH_EGRESS_ALLOW: 'intranet' }, /BERTH_EGRESS_ALLOW: must be addresses or ranges/],
  [{ BERTH_SANDBOX: 'strict', PATH: '/nonexistent' }, /strict, but bubblewrap \(bwrap\) is not installed/],
])('a start that cannot work exits, and says why without a stack (%#)', async (settings, cause) => {
  platform.stderr = '';
  await expect(platform.start(settings)).rejects.toThrow(cause);
  expect(platform.stderr).not.toContain('    at ');
});

test('a start after kill -9 exports its traces over OTLP', async () => {
  await using collector = await mockServer((_request, response) => response.end('{}'));
  const server = await (await newTenant(await platform.start())).deploy(ECHO);
  await platform.stop('SIGKILL');
  await platform.start({ OTEL_EXPORTER_OTLP_ENDPOINT: collector.url });
  expect(await server.text('echo', { text: 'again' })).toBe('again');
  await platform.stop();
  expect(collector.requests.map(({ url }) => url)).toContain('/v1/traces');
});

test('a subscription keeps a server awake, but not while it is paused', async () => {
  const tenant = await newTenant(await platform.start({ BERTH_LIMIT_SANDBOX_IDLE_MS: '400' }));
  const server = await tenant.deploy(SUBSCRIBABLE, { state: 'stateless' });
  using leaving = new DisposableStack();
  const { signal } = leaving.adopt(new AbortController(), (each) => each.abort());
  await server.open(
    'subscriptions/listen',
    { notifications: { resourceSubscriptions: ['app://page'] } },
    { signal },
  );
  const operate = (action: string) =>
    tenant.api('POST', `/servers/app/${action}`, undefined, tenant.site.adminToken);
  const becomes = (awake: boolean) =>
    eventually(() => expect(workerdsOf(platform.pid).length > 0).toBe(awake));
  await becomes(true);
  await operate('pause');
  await becomes(false);
  await operate('resume');
  await becomes(true);
});
