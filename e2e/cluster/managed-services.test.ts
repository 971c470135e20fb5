import { eventually } from '@berth/db/testing';
import { startPgBouncer, startSentinel } from '../services/managed.ts';
import { at } from '../support/cluster.ts';
import { asOperator } from '../support/groups.ts';
import { TestPlatform } from '../support/platform.ts';
import { serverWith } from '../support/sources.ts';
import { ExtensionTask } from '../support/tasks.ts';
import { newTenant } from '../support/tenant.ts';

const JOBS = serverWith({
  job: `yield { progress: 1 }; return text((await ctx.sql\`SELECT 1 AS one\`).rows[0].one);`,
});

const created = async (running: AsyncDisposableStack, settings = {}) =>
  running.adopt(await TestPlatform.create(settings), (platform) => platform.remove());

test('behind PgBouncer it names the setting that it needs, and then works, with sslmode as psql reads it', async () => {
  await using running = new AsyncDisposableStack();
  const platform = await created(running, { REDIS_URL: undefined });
  const direct = platform.env.DATABASE_URL!;
  const DATABASE_URL = await startPgBouncer(running, direct);
  await expect(platform.start({ DATABASE_URL })).rejects.toThrow('set BERTH_DIRECT_DATABASE_URL');
  await expect(platform.start({ DATABASE_URL: `${direct}?sslmode=verify-full` })).rejects.toThrow(
    'sslrootcert',
  );
  await platform.start({ DATABASE_URL, BERTH_DIRECT_DATABASE_URL: `${direct}?sslmode=require` });
  const tenant = await newTenant(platform);
  const app = await tenant.deploy(JOBS);
  const tasks = await Promise.all(Array.from({ length: 8 }, () => ExtensionTask.start(app, 'job')));
  expect((await Promise.all(tasks.map((task) => task.text()))).join('')).toBe('11111111');
  expect((await tenant.traceOf(await app.call('job'))).status).toBe('ok');
});

test('nodes follow a failover of Redis under Sentinel', async () => {
  await using running = new AsyncDisposableStack();
  const { primary, url } = await startSentinel(running);
  const one = await created(running, { REDIS_URL: url });
  const two = running.adopt(await one.sibling(), async (node) => {
    await node.stop();
  });
  await Promise.all([one.start(), two.start({}, '--role', 'gateway')]);
  const tenant = await newTenant(one);
  const app = at(two, await tenant.deploy(JOBS));
  await eventually(async () => expect(await app.text('job')).toBe('1'));
  await primary.restart(async () => {
    expect(await (await ExtensionTask.start(app, 'job')).text()).toBe('1');
    await eventually(async () => expect((await fetch(`${two.url}/readyz`)).status).toBe(200));
    expect((await asOperator(tenant, 'GET', '/v1/operations/workers')).body.data).toMatchObject([
      { state: 'active' },
    ]);
  });
});
