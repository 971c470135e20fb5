import { openTestDatabase, type TestDatabase } from '@berth/db/testing';
import pg from 'pg';
import { applyPending, lockMigrations, readMigrations } from '../src/migrate.ts';

const AWKWARD = ['nul \0', 'half \uD83D', 'é \\u0000 \\\0 "'];
const MANIFEST = { info: { name: AWKWARD[0] }, tools: AWKWARD.map((name) => ({ name })) };
const SETTINGS = {
  compose: { servers: ['gone', { slug: 'member' }], instructions: '\0' },
  auth: 'none',
  identity_provider: { issuer: 'https://id.example.com' },
};

let database: TestDatabase;

beforeAll(async () => {
  database = await openTestDatabase();
  const migrations = await readMigrations();
  const client = new pg.Client(database.connection);
  await client.connect();
  await client.query('DROP SCHEMA public CASCADE; CREATE SCHEMA public; BEGIN');
  await lockMigrations(client);
  await applyPending(
    client,
    migrations.filter(({ name }) => name <= '20261226201703_version_authors'),
  );
  await client.query(`
    INSERT INTO tenants (id, slug) VALUES ('t', 'acme');
    INSERT INTO projects (id, tenant_id, slug, egress_allow) VALUES ('p', 't', 'main', '{}');
    INSERT INTO servers (id, project_id, slug, last_version, updated_at)
      VALUES ('member', 'p', 'member', 1, now()), ('composed', 'p', 'composed', 1, now());
    INSERT INTO versions (id, server_id, number, settings, manifest, vars, created_by)
      VALUES ('v', 'composed', 1, '${JSON.stringify(SETTINGS)}', '${JSON.stringify(MANIFEST)}', '{}', 'operator');
    UPDATE servers SET live_version_id = 'v' WHERE id = 'composed'`);
  await applyPending(client, migrations);
  await client.query('COMMIT');
  await client.end();
});
afterAll(() => database.close());

test('a stored version gets its summary, whatever text its manifest has', async () => {
  const { summary } = await database.prisma.version.findFirstOrThrow();
  expect(JSON.parse(summary)).toEqual({ name: AWKWARD[0], auth: 'none', tools: AWKWARD });
});

test("a composed server's issuer stays the one whose callers its members know by their plain ids", async () => {
  const member = await database.prisma.server.findUniqueOrThrow({ where: { id: 'member' } });
  expect(member.firstIssuer).toBe('https://id.example.com');
});
