import { eventually } from '@berth/db/testing';
import { at, useCluster } from '../support/cluster.ts';
import { gate } from '../support/gate.ts';
import { mockServer } from '../support/mock-server.ts';
import { decide, newestPending, savePolicy } from '../support/policies.ts';
import { withScripts } from '../support/scripts.ts';
import { ExtensionTask } from '../support/tasks.ts';
import { newTenant } from '../support/tenant.ts';

const cluster = useCluster({ BERTH_LIMIT_SCRIPT_CPU_MS: '300' });

test('scripts go on at another gateway, repeat no finished call, and stop where a call may have run', async () => {
  const tenant = await newTenant(cluster);
  const server = await withScripts(tenant);
  await savePolicy(tenant, { rules: [{ tools: ['echo'], then: 'approve' }] });
  await using sent = await mockServer();
  await using held = await gate();
  const [doomed, other] = cluster.gateways;
  const start = async (then: string) => {
    const code = `await tools.app_send({ url: '${sent.url}/' + Math.random() + Date.now() + crypto.randomUUID() }); return ${then};`;
    return new ExtensionTask(
      at(other, server),
      (await ExtensionTask.start(at(doomed, server), 'run_code', { code })).id,
    );
  };
  const input = `{ url: '${held.url}' }`;
  const reading = await start(`tools.app_read(${input})`);
  const sending = await start(`tools.app_send(${input})`);
  const queued = await start(`tools.app_long(${input})`);
  const asking = await start('tools.app_echo({ n: 1 })');
  await held.reached(3);
  const { id } = await newestPending(tenant);

  await doomed.stop('SIGKILL');
  await doomed.start({}, '--role', 'gateway');
  await held.reached(4);
  held.open();
  await decide(tenant, id, 'approve');
  expect(await Promise.all([reading, queued, asking].map((task) => task.text()))).toEqual([
    'read',
    'long',
    '{"n":1}',
  ]);
  expect((await sending.reaches('failed')).error.data.code).toBe('interrupted');
  expect(sent.requests).toHaveLength(4);
  expect(held.requests).toHaveLength(4);
});

test('a script whose workers are replaced is replayed, and one that spins is stopped', async () => {
  const tenant = await newTenant(cluster);
  const server = await withScripts(tenant);
  await savePolicy(tenant, { rules: [{ tools: ['echo'], then: 'approve' }] });
  await using sent = await mockServer();
  const code = `const all = []; await Promise.all([1, 2, 3].map((n) => tools.app_send({ url: '${sent.url}' }).then(() => all.push(n))));
    return (await tools.app_echo({ all })) === JSON.stringify({ all });`;
  const task = await ExtensionTask.start(server, 'run_code', { code });
  const { id } = await newestPending(tenant);
  await Promise.all(
    cluster.workers.map((worker) => worker.stop('SIGKILL').then(() => worker.start({}, '--role', 'worker'))),
  );
  await decide(tenant, id, 'approve');
  expect(await task.text()).toBe('true');
  expect(sent.requests).toHaveLength(3);
  await eventually(async () =>
    expect(await server.text('run_code', { code: 'for (;;);' })).toContain('script_cpu_ms'),
  );
});
