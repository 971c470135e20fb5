import { randomBytes } from 'node:crypto';
import { DEFAULT_LIMITS, type QuotaUsage } from '@berth/contracts';
import { eventually } from '@berth/db/testing';
import { textOf } from '../support/endpoint.ts';
import { gate } from '../support/gate.ts';
import { request } from '../support/http.ts';
import { serverWith } from '../support/sources.ts';
import { ExtensionTask } from '../support/tasks.ts';
import { deployed, type Tenant } from '../support/tenant.ts';

const KB = 1024;
const SERVER = serverWith({
  print: `for (let line = 0; line < 100; line++) console.log('x'.repeat(1000)); return text('');`,
  make: `return text('x'.repeat(input.bytes));`,
  'keep @LongRunning()': `if (input.url) await fetch(input.url);
    await ctx.step('first', () => 'x'.repeat(input.step ?? 0)); return text('x'.repeat(input.bytes ?? 0));`,
});
const filler = (bytes: number) => randomBytes(bytes / 2).toString('hex');

const quotas = async ({ site, id }: Tenant, storage_bytes?: number): Promise<QuotaUsage> =>
  (
    await request(
      storage_bytes ? 'PUT' : 'GET',
      `${site.url}/v1/tenants/${id}/quotas`,
      site.adminToken,
      storage_bytes ? { storage_bytes } : undefined,
    )
  ).body;

test('a tenant has a budget by default, which counts tasks, steps, keyed results and logs until they go', async () => {
  const { tenant, server } = await deployed(SERVER);
  await server.call('keep', { filler: filler(100 * KB), step: 100 * KB, bytes: 100 * KB });
  await server.call('make', { bytes: 100 * KB }, { headers: { 'idempotency-key': 'a' } });
  const { storage: before } = await quotas(tenant);
  await server.call('print');
  const { storage, usage } = await quotas(tenant);

  expect(storage.most).toBe(DEFAULT_LIMITS.storage_bytes);
  expect(storage.tasks).toBeGreaterThan(400 * KB);
  expect(storage.traces - before.traces).toBeGreaterThan(100 * KB);
  expect(usage.storage_bytes).toBe(storage.versions + storage.tasks + storage.traces);
  await tenant.api('DELETE', '/servers/app');
  expect((await quotas(tenant)).storage).toMatchObject({ versions: 0, tasks: 0 });
});

test("a tenant's oldest traces give way, and its calls go on", async () => {
  const [{ tenant, server }, other] = [await deployed(SERVER), await deployed(SERVER)];
  const neighbour = await other.server.call('print');
  const most = (await quotas(tenant)).storage.versions + 800 * KB;
  await quotas(tenant, most);
  const answers = [];
  for (let calls = 0; calls < 12; calls++) answers.push(await server.call('print'));

  await eventually(async () => expect((await quotas(tenant)).usage.storage_bytes).toBeLessThanOrEqual(most));
  expect((await tenant.traceOf(answers.at(-1)!)).status).toBe('ok');
  expect((await tenant.api('GET', `/traces/${answers[0]!.headers.get('berth-trace-id')}`)).status).toBe(404);
  expect((await other.tenant.traceOf(neighbour)).status).toBe('ok');
  expect((await server.call('keep', { filler: filler(400 * KB) })).status).toBe(200);
});

test('past the budget, tasks and deploys are refused by name, and what is stored is still given out', async () => {
  const { tenant, server } = await deployed(SERVER);
  await quotas(tenant, (await quotas(tenant)).storage.versions + 1000 * KB);
  const input = { filler: filler(300 * KB) };
  const keyed = { headers: { 'idempotency-key': 'a' } };
  await server.call('keep', input, keyed);
  const burst = await Promise.all(Array.from({ length: 6 }, () => server.call('keep', input)));

  expect(burst.filter(({ status }) => status === 200).length).toBeLessThanOrEqual(2);
  expect(burst.find(({ status }) => status === 429)?.body.error.message).toContain('(storage_bytes)');
  expect((await server.call('keep', input, keyed)).status).toBe(200);
  expect(textOf(await server.call('make', { bytes: 1 }))).toBe('x');
  const deploy = await tenant.tryDeploy({ ...SERVER, 'data.ts': `// ${filler(1500 * KB)}` });
  expect(deploy.body).toMatchObject({
    code: 'quota_exceeded',
    detail: expect.stringContaining('(storage_bytes)'),
  });
});

test('tasks that were accepted do not start once the results of others have used up the budget', async () => {
  await using held = await gate();
  const { tenant, server } = await deployed(SERVER);
  await quotas(tenant, (await quotas(tenant)).storage.versions + 200 * KB);
  const tasks = [];
  for (let count = 0; count <= DEFAULT_LIMITS.tenant_running_tasks; count++)
    tasks.push(await ExtensionTask.start(server, 'keep', { url: held.url, bytes: 300 * KB }));
  await held.reached();
  held.open();

  expect(await tasks[0]!.text()).toHaveLength(300 * KB);
  expect((await tasks.at(-1)!.reaches('failed')).error.message).toContain('(storage_bytes)');
});

test('keyed results that arrive together stay within the budget, and none of their calls runs again', async () => {
  await using outside = await gate();
  const { tenant, server } = await deployed(
    serverWith({ make: `await fetch(input.url); return text('x'.repeat(${300 * KB}));` }),
  );
  await quotas(tenant, (await quotas(tenant)).storage.versions + 500 * KB);
  const callAll = () =>
    Promise.all(
      ['a', 'b', 'c', 'd'].map((key) =>
        server.call('make', { url: outside.url }, { headers: { 'idempotency-key': key } }),
      ),
    );
  const first = callAll();
  await eventually(() => expect(outside.requests).toHaveLength(4));
  outside.open();
  expect((await first).map((answer) => textOf(answer).length)).toEqual(Array(4).fill(300 * KB));
  expect((await quotas(tenant)).storage.tasks).toBeLessThan(500 * KB);
  expect((await callAll()).filter((answer) => textOf(answer).includes('was not kept'))).toHaveLength(3);
  expect(outside.requests).toHaveLength(4);
});

test('pages of large logs are shorter, and leave out no call', async () => {
  const { tenant, server } = await deployed(SERVER);
  for (let call = 0; call < 25; call++) await server.call('print');
  const first = (await tenant.api('GET', '/logs?limit=200')).body;
  const second = (await tenant.api('GET', `/logs?limit=200&cursor=${first.next_cursor}`)).body;
  expect(first.data.length).toBeLessThan(25);
  expect([...first.data, ...second.data].map(({ lines }) => lines.length)).toEqual(Array(25).fill(100));
});
