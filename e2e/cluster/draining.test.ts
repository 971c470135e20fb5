import { eventually } from '@berth/db/testing';
import { at, metricOf, useCluster } from '../support/cluster.ts';
import { gate } from '../support/gate.ts';
import { request } from '../support/http.ts';
import { mockServer } from '../support/mock-server.ts';
import { ECHO } from '../support/sources.ts';
import { newTenant } from '../support/tenant.ts';
import { outcomeOf, steppedServer, TOOLS } from './support/tools.ts';

const cluster = useCluster();

test('a draining worker finishes its calls while new ones go to the other', async () => {
  const server = await (await newTenant(cluster)).deploy(TOOLS);
  await using outside = await gate();
  const home = await cluster.workerOf(() => server.call('count'));
  const call = server.text('held', { url: outside.url });
  await outside.reached();

  const stopped = home.stop();
  await eventually(async () => expect((await request('GET', `${home.url}/readyz`)).status).toBe(503));
  expect(await cluster.workerOf(() => server.text('count'))).not.toBe(home);
  outside.open();
  expect([await call, await stopped]).toEqual(['done', 0]);
});

test('a worker that the operator drains finishes its calls and takes no more', async () => {
  const server = await (await newTenant(cluster)).deploy(TOOLS);
  const operate = (method: string, path = '') =>
    request(method, `${cluster.url}/v1/operations/workers${path}`, cluster.adminToken);
  await using outside = await gate();
  const home = await cluster.workerOf(() => server.call('count'));
  const call = server.text('held', { url: outside.url });
  await outside.reached();

  const { id } = (await operate('GET')).body.data.find(({ url }: any) =>
    url.includes(`:${home.env.BERTH_PORT}`),
  );
  expect((await operate('POST', `/${id}/drain`)).status).toBe(204);
  await eventually(async () => {
    for (const gateway of cluster.gateways) expect(await metricOf(gateway, 'berth_workers')).toBe(1);
  });
  expect((await operate('GET')).body.data).toContainEqual(expect.objectContaining({ id, state: 'draining' }));
  expect(await cluster.workerOf(() => server.text('count'))).not.toBe(home);
  outside.open();
  expect([await call, await home.stop()]).toEqual(['done', 0]);
});

test.each(['stateless', 'shared'])(
  'SIGTERM hands the repeatable tasks of a %s server over, and interrupts others',
  async (state) => {
    const [leaving, other] = cluster.workers;
    await Promise.all([leaving.stop(), other.stop()]);
    await leaving.start({ BERTH_LIMIT_DRAIN_MS: '200' }, '--role', 'worker');
    const server = await (await newTenant(cluster)).deploy(steppedServer('done'), { state });
    await using first = await mockServer();
    await using second = await gate();
    const calls = ['retried', 'once'].map((tool) =>
      server.call(tool, { first: first.url, second: second.url }),
    );
    await second.reached(2);
    await cluster.mend();

    expect(await leaving.stop()).toBe(0);
    second.open();
    expect((await Promise.all(calls)).map(outcomeOf)).toEqual(['done', 'interrupted']);
    expect([first.requests.length, second.requests.length]).toEqual([2, 3]);
  },
);

test('with no worker, a call is refused with the reason, while lists, tasks and the demo do without or wait', async () => {
  const tenant = await newTenant(cluster);
  const [gateway, demo] = cluster.gateways;
  const server = at(gateway, await tenant.deploy(TOOLS));
  await Promise.all([demo, ...cluster.workers].map((node) => node.stop()));
  expect(await metricOf(gateway, 'berth_workers')).toBe(0);
  const refused = await server.call('count');
  expect([refused.status, JSON.stringify(refused.body)]).toEqual([503, expect.stringContaining('No worker')]);
  expect((await tenant.tryDeploy(ECHO)).status).toBe(503);
  expect((await server.send('tools/list')).body.result.tools).not.toHaveLength(0);

  const task = server.text('count_task');
  const started = demo.start({}, '--role', 'gateway', '--demo');
  await eventually(() => expect(demo.stderr).toContain('the demo waits for a worker'));
  await cluster.mend();
  expect(await task).toMatch(/ 1$/);
  expect((await started).stdout).toContain('/mcp/demo/main/weather');
});
