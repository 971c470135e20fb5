import { eventually } from '@berth/db/testing';
import { textOf } from '../support/endpoint.ts';
import { gate } from '../support/gate.ts';
import { eventsOf, rawEventsOf, read, request } from '../support/http.ts';
import { ALLOWED, mockServer } from '../support/mock-server.ts';
import { TestPlatform } from '../support/platform.ts';
import { workerdsOf } from '../support/processes.ts';
import { serverWith } from '../support/sources.ts';
import { accept, declaring, ELICITS, ExtensionTask, KNOWS_TASKS, newestTask } from '../support/tasks.ts';
import { newTenant } from '../support/tenant.ts';

const ASKS = `return text((await ctx.elicit('Who?', z.object({ name: z.string() }))).content.name);`;
const SERVER = serverWith({
  'visit @LongRunning() @IsReadOnly()': `await fetch(input.url); return text('visited');`,
  'parked @LongRunning()': ASKS,
  'replayed @LongRunning() @IsIdempotent()': ASKS,
  ask: ASKS,
  flood: `for (let progress = 1; progress <= 20_000; progress++) yield { progress, message: 'x'.repeat(5000) }; return text('flooded');`,
  dawdle: `await sleep(600); return text('');`,
  'resumable @IsIdempotent()': `await ctx.step('first', async () => void (await fetch(input.first))); yield { progress: 1 }; await fetch(input.url); return text('resumed');`,
});

let platform: TestPlatform;
beforeAll(async () => {
  platform = await TestPlatform.create({
    BERTH_EGRESS_ALLOW: ALLOWED,
    BERTH_LIMIT_RUNNING_TASKS: '2',
    BERTH_LIMIT_TENANT_RUNNING_TASKS: '4',
    BERTH_LIMIT_TENANT_UNFINISHED_TASKS: '1004',
    BERTH_LIMIT_PARKED_CALLS: '2',
    BERTH_LIMIT_PARKED_TASKS: '3',
    BERTH_LIMIT_TASK_EVENTS: '10',
    BERTH_LIMIT_SLOW_CALL_MS: '500',
    BERTH_LIMIT_LIST_PAGE: '3',
    BERTH_LIMIT_DRAIN_MS: '200',
  });
  await platform.start();
});
afterAll(() => platform.remove());

async function deployed() {
  const tenant = await newTenant(platform);
  return { tenant, server: await tenant.deploy(SERVER) };
}

test("behind a thousand of one tenant's tasks, another's first needs no slot, and its second takes the next", async () => {
  const held: (() => void)[] = [];
  await using outside = await mockServer((_request, response) => held.push(() => response.end()));
  const [busy, quiet] = [await deployed(), await deployed()];
  const start = () => ExtensionTask.start(busy.server, 'visit', { url: `${outside.url}/busy` });
  for (let batch = 0; batch < 251; batch++) await Promise.all([start(), start(), start(), start()]);
  const refused = await busy.server.call('visit', {}, declaring(KNOWS_TASKS));
  expect([refused.status, refused.body.error.message]).toEqual([
    429,
    expect.stringContaining('1004 (tenant_unfinished_tasks)'),
  ]);

  await eventually(() => expect(held).toHaveLength(2));
  const task = await ExtensionTask.start(quiet.server, 'visit', { url: `${outside.url}/quiet` });
  const urls = () => outside.requests.map(({ url }) => url);
  await eventually(() => expect(urls()).toEqual(['/busy', '/busy', '/quiet']));
  await ExtensionTask.start(quiet.server, 'visit', { url: `${outside.url}/second` });
  held[0]!();
  await eventually(() => expect(urls()).toEqual(['/busy', '/busy', '/quiet', '/second']));
  await busy.tenant.api('DELETE', '/servers/app');
  for (const release of held) release();
  expect(await task.text()).toBe('visited');
});

test('each tenant runs one task after another, while others hold every slot', async () => {
  await using outside = await gate();
  await using quick = await mockServer();
  for (let tenants = 0; tenants < 3; tenants++) {
    const { server } = await deployed();
    for (let tasks = 0; tasks < 3; tasks++) await ExtensionTask.start(server, 'visit', { url: outside.url });
  }
  await outside.reached(4);
  const { server } = await deployed();
  const visits = [1, 2, 3].map(() => server.text('visit', { url: quick.url }));

  expect(await Promise.all(visits)).toEqual(['visited', 'visited', 'visited']);
  expect(outside.requests).toHaveLength(4);
  outside.open();
  await outside.reached(9);
});

test('tasks that wait for a person hold no slot, and only so many may hold a process', async () => {
  await using outside = await mockServer();
  const { server } = await deployed();
  const waiting = [];
  for (const tool of ['parked', 'parked', 'parked', 'replayed', 'replayed', 'replayed']) {
    waiting.push(await ExtensionTask.start(server, tool));
    await waiting.at(-1)!.reaches('input_required');
  }
  expect(await server.text('visit', { url: outside.url })).toBe('visited');
  expect((await (await ExtensionTask.start(server, 'parked')).reaches('failed')).error.message).toContain(
    '(parked_tasks)',
  );
  for (const [index, task] of waiting.entries()) await task.answer(accept({ name: `n${index}` }));
  expect(await Promise.all(waiting.map((task) => task.text()))).toEqual(['n0', 'n1', 'n2', 'n3', 'n4', 'n5']);
});

test('parked calls are capped for each tenant apart', async () => {
  const [one, other] = [await deployed(), await deployed()];
  const outcomes = [];
  for (const { server } of [one, one, one, other]) {
    const { result } = (await server.call('ask', {}, declaring(ELICITS))).body;
    outcomes.push(result._meta['berth/error'] ?? result.resultType);
  }
  expect(outcomes).toEqual(['input_required', 'input_required', 'parked_limit', 'input_required']);
});

test('of a tight loop of yields, a client gets the first thousand and the last, and few are stored', async () => {
  const { server } = await deployed();
  const session = await server.initialize();
  const response = await session.open('tools/call', { name: 'flood' }, { meta: { progressToken: 1 } });
  const stream = await response.text();
  const steps = [...stream.matchAll(/"progress":(\d+)/g)].map(([, progress]) => Number(progress));
  expect(steps.length).toBeLessThan(5000);
  expect([steps[0], steps.at(-1)]).toEqual([1, 20_000]);
  expect(steps).toEqual([...new Set(steps)].sort((a, b) => a - b));
  const { events } = await read(await session.resume(/^id: (.*)$/m.exec(stream)![1]!));
  expect(events.map(({ params }) => params?.progress)).toEqual([
    1,
    2,
    3,
    4,
    5,
    6,
    7,
    8,
    9,
    10,
    20_000,
    undefined,
  ]);
});

test('a direct tool that has run too long is named in its trace and at the next deploy, until it is a task', async () => {
  const { server, tenant } = await deployed();
  const suggestion = /The tool \\?"dawdle\\?" has run for over 0.5 s.*long_running/;
  expect(JSON.stringify(await tenant.traceOf(await server.call('dawdle')))).toMatch(suggestion);
  await eventually(async () =>
    expect((await tenant.tryDeploy(SERVER)).body.warnings).toEqual([expect.stringMatching(suggestion)]),
  );
  expect((await tenant.tryDeploy(SERVER, { long_running: ['dawdle'] })).body.warnings).toEqual([]);
});

test('a thousand sessions that are never ended start no process', async () => {
  const { server } = await deployed();
  const before = workerdsOf(platform.pid);
  const sessions = [];
  for (let batch = 0; batch < 100; batch++)
    sessions.push(...(await Promise.all(Array.from({ length: 10 }, () => server.initialize()))));
  expect((await sessions[0]!.send('tools/list')).body.result.tools).toHaveLength(3);
  expect(before).toEqual(expect.arrayContaining(workerdsOf(platform.pid)));
});

test('lists come in pages, and a cursor does not outlive its version', async () => {
  const { server, tenant } = await deployed();
  const pages = [];
  for (let cursor; pages.length === 0 || cursor; cursor = pages.at(-1).nextCursor)
    pages.push((await server.send('tools/list', { cursor })).body.result);
  expect(pages.map(({ tools }) => tools.length)).toEqual([3, 3, 2]);
  expect(new Set(pages.flatMap(({ tools }) => tools.map(({ name }: any) => name))).size).toBe(8);
  await tenant.deploy(SERVER);
  for (const cursor of [pages[0].nextCursor, 'nonsense'])
    expect((await server.send('tools/list', { cursor })).body.error.code).toBe(-32_602);
});

// On PostgreSQL and Redis, the cluster's tests do the restarting.
const onOneNode = process.env.BERTH_TEST_DATABASE_URL ? describe.skip : describe;

onOneNode('across a restart', () => {
  test('SIGTERM gives a held call a handle, and its task goes on from its last step', async () => {
    await using first = await mockServer();
    await using outside = await gate();
    const { server } = await deployed();
    const call = server.call(
      'resumable',
      { first: first.url, url: outside.url },
      { meta: { progressToken: 1 } },
    );
    await outside.reached();
    await platform.stop();
    const task_id = (await call).body.result._meta['berth/task-id'];
    outside.open();
    await platform.start();
    expect([await server.text('wait_for_task', { task_id }), first.requests.length]).toEqual(['resumed', 1]);
  });

  test('SIGTERM gives a handle over HTTP+SSE too, before it ends the stream', async () => {
    await using outside = await gate();
    const { server } = await deployed();
    const events = rawEventsOf(await server.fetch('GET', undefined));
    const url = new URL((await events.next()).value.data, server.url).href;
    const params = { name: 'visit', arguments: { url: outside.url } };
    await request('POST', url, server.token, { jsonrpc: '2.0', id: 1, method: 'tools/call', params });
    await outside.reached();
    const rest = Array.fromAsync(events);
    await platform.stop();
    outside.open();
    await platform.start();
    const [handle] = (await rest).map(({ data }) => JSON.parse(data));
    expect(await server.text('wait_for_task', { task_id: handle.result._meta['berth/task-id'] })).toBe(
      'visited',
    );
  });

  test('after kill -9 a stream is resumed and a question answered, and what was parked is interrupted', async () => {
    await using first = await mockServer();
    await using outside = await gate();
    const { server, tenant } = await deployed();
    const [replayed, parked] = [
      await ExtensionTask.start(server, 'replayed'),
      await ExtensionTask.start(server, 'parked'),
    ];
    await Promise.all([replayed.reaches('input_required'), parked.reaches('input_required')]);
    const session = await server.initialize();
    const response = await session.open('tools/call', {
      name: 'resumable',
      arguments: { first: first.url, url: outside.url },
    });
    const opening = new TextDecoder().decode((await response.body!.getReader().read()).value);
    await outside.reached();
    await platform.stop('SIGKILL');
    outside.open();
    await platform.start();

    const resumed = eventsOf(await session.resume(/^id: (.*)$/m.exec(opening)![1]!));
    expect([textOf({ body: (await resumed.next()).value }), first.requests.length]).toEqual(['resumed', 1]);
    expect((await newestTask(tenant, 'completed')).attempt).toBe(2);
    await replayed.answer(accept({ name: 'Ada' }));
    expect(await replayed.text()).toBe('Ada');
    expect((await parked.reaches('failed')).error.data.code).toBe('interrupted');
  });

  test('questions that nobody answers lapse', async () => {
    await platform.stop();
    await platform.start({ BERTH_LIMIT_PARKED_MS: '200', BERTH_LIMIT_QUESTION_MS: '200' });
    const { server } = await deployed();
    for (const tool of ['parked', 'replayed'])
      expect((await (await ExtensionTask.start(server, tool)).reaches('failed')).error.data.code).toBe(
        'unanswered',
      );
    const session = await server.initialize('2025-11-25', ELICITS);
    expect((await session.send('tools/call', { name: 'ask' })).body.result._meta['berth/error']).toBe(
      'unanswered',
    );
  });
});
