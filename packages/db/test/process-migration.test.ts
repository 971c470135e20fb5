import { openTestDatabase } from '@berth/db/testing';
import pg from 'pg';
import { applyPending, readMigrations } from '../src/migrate.ts';

const founding = (tenant: string, actor: string, details = '{}') =>
  `('${tenant}', 'tenant.create', '${actor}', 'name', 'tenant:${tenant}', '${details}')`;

const STORED_BEFORE = `
  INSERT INTO tenants (id, slug) SELECT id, id
    FROM unnest('{made,by-operator,by-former-operator,signed-up,founder-gone}'::text[]) AS id;
  INSERT INTO people (id, email, name, operator)
    VALUES ('olga', 'olga@example.com', 'Olga', true), ('fay', 'fay@example.com', 'Fay', false);
  INSERT INTO audit_entries (tenant_id, action, actor, actor_name, target, details) VALUES
    ${founding('made', 'operator', '{"token_id": "t"}')}, ${founding('by-operator', 'person:olga')},
    ${founding('by-former-operator', 'person:fay', '{"token_id": "u"}')},
    ${founding('signed-up', 'person:fay')}, ${founding('founder-gone', 'person:gone')};`;

test('after an upgrade, only tenants who signed themselves up may not run processes', async () => {
  const database = await openTestDatabase();
  const client = new pg.Client(database.connection);
  try {
    const migrations = await readMigrations();
    const before = migrations.slice(
      0,
      migrations.findIndex(({ name }) => name.endsWith('_process_servers')),
    );
    await client.connect();
    await client.query('BEGIN; DROP SCHEMA public CASCADE; CREATE SCHEMA public');
    await applyPending(client, before);
    await client.query(STORED_BEFORE);
    await applyPending(client, migrations);
    const { rows } = await client.query('SELECT id FROM tenants WHERE NOT runs_processes ORDER BY id');
    expect(rows).toEqual([{ id: 'founder-gone' }, { id: 'signed-up' }]);
  } finally {
    await client.end();
    await database.close();
  }
});
