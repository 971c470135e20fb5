import type { Charts, Entry } from '@berth/contracts';
import { eventually } from '@berth/db/testing';
import { metricOf } from '../support/cluster.ts';
import { Endpoint } from '../support/endpoint.ts';
import { deployFunction, HELLO } from '../support/functions.ts';
import { gate } from '../support/gate.ts';
import { request } from '../support/http.ts';
import { ECHO, serverWith } from '../support/sources.ts';
import { ExtensionTask, newestTask } from '../support/tasks.ts';
import { deployed, newTenant, type Tenant } from '../support/tenant.ts';

const WORK_MS = 150;
const EXPORTS = serverWith({
  'export @LongRunning()': `if (input.url) await fetch(input.url); await sleep(${WORK_MS});
    if (input.fails) throw new Error('The disk is gone'); return text('done');`,
  'flaky @Retry({ attempts: 2 })': `if (!(globalThis as any).tried) { (globalThis as any).tried = true; throw new Error('once'); }
    return text('done');`,
});

const entriesOf = async (tenant: Tenant, query = 'tool=export'): Promise<Entry[]> =>
  (await tenant.api('GET', `/entries?${query}`)).body.data;
const chartsOf = async (tenant: Tenant): Promise<Charts> => (await tenant.api('GET', '/charts')).body;
const asOperator = ({ site }: Tenant, method: string, path: string, body?: object) =>
  request(method, site.url + path, site.adminToken, body);
const setQuotas = (tenant: Tenant, quotas: object) =>
  asOperator(tenant, 'PUT', `/v1/tenants/${tenant.id}/quotas`, quotas);

describe('a call that starts a task', () => {
  test('is running until the task ends, and then has its outcome and duration everywhere', async () => {
    await using held = await gate();
    const { tenant, server } = await deployed(EXPORTS);
    const failures = () => metricOf(tenant.site, 'berth_requests_total{outcome="server_error"}');
    const before = await failures();
    const task = await ExtensionTask.start(server, 'export', { url: held.url, fails: true });
    await held.reached();
    expect(await entriesOf(tenant)).toMatchObject([{ running: true }]);
    expect(await entriesOf(tenant, 'tool=export&status=ok')).toEqual([]);
    expect((await chartsOf(tenant)).total.calls).toBe(0);

    held.open();
    await task.reaches('completed');
    const { created_at, finished_at, trace_id } = await newestTask(tenant, 'failed');
    const entries = await entriesOf(tenant, `tool=export&status=error&min_ms=${WORK_MS}`);
    expect(entries).toMatchObject([{ running: false, tags: expect.arrayContaining(['task']) }]);
    expect(entries[0]!.duration_ms).toBeGreaterThan(Date.parse(finished_at!) - Date.parse(created_at) - 2);
    const { body: trace } = await tenant.api('GET', `/traces/${trace_id}`);
    expect(trace).toMatchObject({ status: 'error', duration_ms: entries[0]!.duration_ms });
    expect(trace.spans[0].status_message).toContain('The disk is gone');
    expect(trace.spans[0].attributes['berth.input']).toContain('fails');
    const { tools } = await chartsOf(tenant);
    expect(tools).toMatchObject([{ tool: 'export', calls: 1, errors: 1 }]);
    expect(tools[0]!.p50).toBeGreaterThan(WORK_MS * 0.9);
    expect(await failures()).toBeGreaterThan(before);
  });

  test('counts once, under its own name, when it is handed off and waited for', async () => {
    const { tenant, server } = await deployed(EXPORTS, { handoff_after_ms: 1000 });
    await using held = await gate();
    const handle = await server.call('export', { url: held.url, fails: true });
    held.open();
    await server.call('wait_for_task', { task_id: handle.body.result._meta['berth/task-id'] });
    await newestTask(tenant, 'failed');

    expect(await entriesOf(tenant)).toMatchObject([{ status: 'error', tags: ['slow', 'task'] }]);
    expect((await chartsOf(tenant)).tools).toMatchObject([{ tool: 'export', calls: 1, errors: 1 }]);
  });

  test('has the outcome at a composed server and at its member, and counts once for the project', async () => {
    const { tenant } = await deployed(EXPORTS);
    const all = await tenant.api('POST', '/servers', {
      slug: 'all',
      compose: { servers: [{ slug: 'app' }] },
    });
    await ExtensionTask.start(new Endpoint(all.body.url, tenant.token), 'app_export', { fails: true });
    await newestTask(tenant, 'failed');

    expect(await entriesOf(tenant, 'type=tool&status=error')).toMatchObject([
      { server: 'app', tool: 'export' },
      { server: 'all', tool: 'app_export' },
    ]);
    const { total, tools } = await chartsOf(tenant);
    expect(total).toMatchObject({ calls: 1, errors: 1 });
    expect(tools.map(({ errors }) => errors)).toEqual([1, 1]);
  });

  test('is cancelled with its task, and a retry is a call of its own', async () => {
    await using held = await gate();
    const { tenant, server } = await deployed(EXPORTS);
    const task = await ExtensionTask.start(server, 'export', { url: held.url });
    await task.send('cancel');
    held.open();
    await tenant.api('POST', `/tasks/${task.id}/retry`, {});
    await newestTask(tenant, 'completed');

    expect(await entriesOf(tenant)).toMatchObject([
      { status: 'ok', running: false },
      { status: 'cancelled' },
    ]);
    expect((await chartsOf(tenant)).total).toMatchObject({ calls: 2, errors: 0 });
  });

  test('is one success if its task succeeds on a later attempt', async () => {
    const { tenant, server } = await deployed(EXPORTS);
    await server.call('flaky');
    expect(await entriesOf(tenant, 'tool=flaky')).toMatchObject([{ status: 'ok', running: false }]);
    expect((await chartsOf(tenant)).total).toMatchObject({ calls: 1, errors: 0 });
  });

  test('is interrupted if its server is deleted under it', async () => {
    await using held = await gate();
    const { tenant, server } = await deployed(EXPORTS);
    await ExtensionTask.start(server, 'export', { url: held.url });
    await held.reached();
    await tenant.api('DELETE', '/servers/app');
    expect(await entriesOf(tenant)).toMatchObject([{ status: 'error', running: false }]);
  });
});

describe('refusals', () => {
  const flood = (server: Endpoint, tool: string) =>
    Promise.all(Array.from({ length: 40 }, () => server.call(tool, { text: 'hi' })));

  test.each([
    ['a quota', { calls_per_minute: 2 }, {}],
    ['a rate limit', {}, { rate_limit: { per_caller_per_minute: 2 } }],
  ])('by %s are all counted, and only the first are traced', async (_, quotas, settings) => {
    const { tenant, server } = await deployed(ECHO, settings);
    await setQuotas(tenant, quotas);
    await flood(server, 'echo');

    const figures = { calls: 40, errors: 38, refused: 38 };
    expect((await chartsOf(tenant)).tools).toMatchObject([{ tool: 'echo', ...figures }]);
    const counts = (await entriesOf(tenant, 'type=refusal')).map(({ count }) => count);
    expect(counts.toSorted((a, b) => b - a)).toEqual([28, ...Array.from({ length: 10 }, () => 1)]);
    const { body } = await asOperator(tenant, 'GET', '/v1/operations/tenants');
    expect(body.data.find((load: any) => load.tenant.id === tenant.id)).toMatchObject(figures);
  });

  test("by a member's quota do not flood the composed server's traces", async () => {
    const { tenant } = await deployed(ECHO);
    const all = await tenant.api('POST', '/servers', {
      slug: 'all',
      compose: { servers: [{ slug: 'app' }] },
    });
    await setQuotas(tenant, { calls_per_minute: 0 });
    await flood(new Endpoint(all.body.url, tenant.token), 'app_echo');

    expect(await entriesOf(tenant, 'server=all')).toHaveLength(11);
    expect((await chartsOf(tenant)).total).toMatchObject({ calls: 40, refused: 40, p50: null });
  });

  test("of a function's calls are counted too", async () => {
    const tenant = await newTenant();
    const hello = await deployFunction(tenant, HELLO);
    await setQuotas(tenant, { calls_per_minute: 2 });
    await Promise.all(Array.from({ length: 20 }, () => hello.call()));

    await eventually(async () =>
      expect((await chartsOf(tenant)).total).toMatchObject({ calls: 20, refused: 18 }),
    );
    expect(await entriesOf(tenant, 'type=refusal')).toHaveLength(11);
  });

  test('a daily quota counts the calls from before it was set', async () => {
    const { tenant, server } = await deployed(ECHO);
    for (let calls = 0; calls < 3; calls++) await server.call('echo');
    await setQuotas(tenant, { calls_per_day: 4 });

    expect((await server.call('echo')).status).toBe(200);
    expect((await server.call('echo')).status).toBe(429);
    await eventually(async () =>
      expect((await tenant.api('GET', '/usage')).body.data).toContainEqual(
        expect.objectContaining({ name: 'calls_per_day', used: 4, most: 4 }),
      ),
    );
  });
});
