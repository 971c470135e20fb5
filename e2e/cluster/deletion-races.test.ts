/** Only PostgreSQL has these races: the embedded database runs one transaction at a time. */
import { eventually } from '@berth/db/testing';
import pg from 'pg';
import { gate } from '../support/gate.ts';
import { ALLOWED, mockServer } from '../support/mock-server.ts';
import { TestPlatform, type Variables } from '../support/platform.ts';
import { savePolicy } from '../support/policies.ts';
import { serverWith } from '../support/sources.ts';
import { ExtensionTask } from '../support/tasks.ts';
import { newTenant, type Tenant } from '../support/tenant.ts';

const SERVER = serverWith({
  visit: `await fetch(input.url); return text('');`,
  hold: `await fetch(input.url); return text('');`,
  ping: `return text('');`,
  'work @LongRunning()': `return text('');`,
});

/** `deletion` is a connection on which a test keeps a transaction open. */
async function started(running: AsyncDisposableStack, settings?: Variables) {
  const platform = running.adopt(await TestPlatform.create(settings), (node) => node.remove());
  await platform.start();
  const pool = new pg.Pool({ connectionString: platform.storage.databaseUrl });
  running.defer(() => pool.end());
  return { platform, pool, deletion: running.adopt(await pool.connect(), (client) => client.release(true)) };
}

const faultsOf = ({ stderr }: TestPlatform) => stderr.split('\n').filter((line) => line.includes('"err":'));

test('what is noted in the background while a tenant is being deleted causes no fault', async () => {
  await using running = new AsyncDisposableStack();
  const { platform, pool, deletion } = await started(running, {
    BERTH_EGRESS_ALLOW: ALLOWED,
    BERTH_LIMIT_SLOW_CALL_MS: '1',
    BERTH_LIMIT_SEEN_MS: '2000',
  });
  const [held, outside] = [running.use(await gate()), running.use(await mockServer())];
  const tenant = await newTenant(platform);
  const server = await tenant.deploy(SERVER, { state: 'shared' });
  await savePolicy(tenant, { tools: { hold: { labels: ['untrusted'] } } }, 'app');
  const other = server.as((await tenant.newToken(['mcp'])).token);
  await other.send('tools/list');
  const holding = server.call('hold', { url: held.url });
  await held.reached();

  await deletion.query('BEGIN');
  await deletion.query('DELETE FROM tenants WHERE id = $1', [tenant.id]);
  await server.call('visit', { url: outside.url });
  const visiting = other.call('visit', { url: outside.url });
  await eventually(async () => {
    const { rows } = await pool.query(
      `SELECT query FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`,
    );
    for (const table of ['reached_hosts', 'seen_labels', 'slow_tools', 'state_holders'])
      expect(JSON.stringify(rows)).toContain(table);
  });
  await deletion.query('COMMIT');
  held.open();
  await Promise.all([holding, visiting]);
  await platform.stop();

  expect(faultsOf(platform)).toEqual([]);
});

test("a task's ending that a deletion holds keeps no other tenant from reading charts", async () => {
  await using running = new AsyncDisposableStack();
  const { platform, pool, deletion } = await started(running);
  const [leaving, staying] = [await newTenant(platform), await newTenant(platform)];
  const server = await staying.deploy(SERVER);
  // The gateway may take the ending before it is locked.
  await eventually(async () => {
    await deletion.query('ROLLBACK');
    await deletion.query(
      `INSERT INTO task_endings (task_id, project_id, trace_id, status, ended_at)
       VALUES (gen_random_uuid(), $1, '', 'completed', now())`,
      [leaving.projectId],
    );
    await deletion.query('BEGIN');
    expect((await deletion.query('UPDATE task_endings SET request_spans = NULL')).rowCount).toBeGreaterThan(
      0,
    );
  });

  await (await ExtensionTask.start(server, 'work')).text();
  expect((await staying.api('GET', '/charts')).body.total).toMatchObject({ calls: 1, errors: 0 });

  await deletion.query('ROLLBACK');
  await eventually(async () => expect((await pool.query('SELECT FROM task_endings')).rowCount).toBe(0));
});

test.each([
  ['COMMIT', []],
  ['ROLLBACK', [{ count: 1 }]],
])(
  "a tenant's deletion holds up no other's daily count, and its own is right after a %s",
  async (end, own) => {
    await using running = new AsyncDisposableStack();
    const { platform, pool, deletion } = await started(running);
    const [leaving, staying] = [await newTenant(platform), await newTenant(platform)];
    const servers = [await leaving.deploy(SERVER, { state: 'stateless' }), await staying.deploy(SERVER)];
    const savedFor = async ({ id }: Tenant) =>
      (await pool.query(`SELECT count FROM daily_counts WHERE tenant_id = $1 AND key LIKE '%calls%'`, [id]))
        .rows;

    await deletion.query('BEGIN');
    await deletion.query('DELETE FROM tenants WHERE id = $1', [leaving.id]);
    for (const server of servers) await server.call('ping');
    await eventually(async () => expect(await savedFor(staying)).toEqual([{ count: 1 }]));
    await deletion.query(end);
    await platform.stop();

    expect(await savedFor(leaving)).toEqual(own);
    expect(faultsOf(platform)).toEqual([]);
  },
);
