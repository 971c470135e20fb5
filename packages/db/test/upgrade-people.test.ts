import { openTestDatabase } from '@berth/db/testing';
import { applyPending, readMigrations } from '../src/migrate.ts';

const STORED = `
  INSERT INTO tenants (id, slug) VALUES ('t', 'acme');
  INSERT INTO people (id, email, name, password_hash) VALUES
    ('invited', 'invited@acme.example', '', 'hash'), ('joined', 'joined@acme.example', '', NULL), ('stays', 'stays@acme.example', '', NULL);
  INSERT INTO identities (person_id, provider_id, issuer, subject, domain, groups) VALUES
    ('joined', 't', 'https://id.acme.example', '1', 'acme.example', '{}'),
    ('stays', 'installation', 'https://accounts.google.com', '2', 'acme.example', '{}');
  INSERT INTO members (tenant_id, person_id, role, removed_at) VALUES
    ('t', 'invited', 'user', now()), ('t', 'joined', 'user', now()), ('t', 'stays', 'user', NULL)`;

test("members who were removed earlier are remembered, and Google's unchecked domains are forgotten", async () => {
  await using cleanup = new AsyncDisposableStack();
  const { pool, prisma } = cleanup.adopt(await openTestDatabase(), (database) => database.close());
  const migrations = await readMigrations();
  const client = await pool.connect();
  try {
    await client.query('DROP SCHEMA public CASCADE; CREATE SCHEMA public');
    await applyPending(
      client,
      migrations.slice(
        0,
        migrations.findIndex(({ name }) => name.endsWith('_removed_aliases')),
      ),
    );
    await client.query(STORED);
    await applyPending(client, migrations);
  } finally {
    client.release();
  }
  expect((await prisma.removedAlias.findMany()).map(({ alias }) => alias).toSorted()).toEqual([
    'https://id.acme.example 1',
    'invited@acme.example',
    'joined@acme.example',
  ]);
  expect(await prisma.identity.findMany({ orderBy: { subject: 'asc' } })).toMatchObject([
    { email: 'joined@acme.example', domain: 'acme.example' },
    { email: 'stays@acme.example', domain: null },
  ]);
});
