/** Only PostgreSQL has these races: the embedded database runs one transaction at a time. */
import { eventually } from '@berth/db/testing';
import pg from 'pg';
import { gate } from '../support/gate.ts';
import { ALLOWED } from '../support/mock-server.ts';
import { TestPlatform } from '../support/platform.ts';
import { savePolicy } from '../support/policies.ts';
import { serverWith } from '../support/sources.ts';
import { newTenant } from '../support/tenant.ts';

const SERVER = serverWith({
  visit: `await fetch(input.url); return text('');`,
  hold: `await fetch(input.url); return text('');`,
});

test('what is noted in the background while a tenant is being deleted causes no fault', async () => {
  await using running = new AsyncDisposableStack();
  const settings = {
    BERTH_EGRESS_ALLOW: ALLOWED,
    BERTH_LIMIT_SLOW_CALL_MS: '1',
    BERTH_LIMIT_SEEN_MS: '2000',
  };
  const platform = running.adopt(await TestPlatform.create(settings), (node) => node.remove());
  const [held, outside] = [running.use(await gate()), running.use(await gate())];
  const tenant = await newTenant(await platform.start());
  const server = await tenant.deploy(SERVER, { state: 'shared' });
  await savePolicy(tenant, { tools: { hold: { labels: ['untrusted'] } } }, 'app');
  const other = server.as((await tenant.newToken(['mcp'])).token);
  await other.send('tools/list');
  const holding = server.call('hold', { url: held.url });
  await held.reached();

  const pool = running.adopt(new pg.Pool({ connectionString: platform.storage.databaseUrl }), (it) =>
    it.end(),
  );
  const deletion = running.adopt(await pool.connect(), (client) => client.release(true));
  await deletion.query('BEGIN');
  await deletion.query('DELETE FROM tenants WHERE id = $1', [tenant.id]);
  outside.open();
  await server.call('visit', { url: outside.url });
  const visiting = other.call('visit', { url: outside.url });
  await eventually(async () => {
    const { rows } = await pool.query(
      `SELECT query FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`,
    );
    for (const table of ['daily_counts', 'reached_hosts', 'seen_labels', 'slow_tools', 'state_holders'])
      expect(JSON.stringify(rows)).toContain(table);
  });
  await deletion.query('COMMIT');
  held.open();
  await Promise.all([holding, visiting]);
  await platform.stop();

  expect(platform.stderr.split('\n').filter((line) => line.includes('"err":'))).toEqual([]);
});
