import { openTestDatabase, type TestDatabase } from '@berth/db/testing';
import pg from 'pg';
import { applyPending, lockMigrations, readMigrations } from '../src/migrate.ts';

const AWKWARD = ['nul \0', 'half \uD83D', 'é \\u0000 \\\0 "'];
const MANIFEST = { kind: 'composed', info: { name: AWKWARD[0] }, tools: AWKWARD.map((name) => ({ name })) };
const SETTINGS = {
  compose: { servers: ['gone', { slug: 'member' }], instructions: '\0' },
  auth: 'none',
  identity_provider: { issuer: 'https://id.example.com' },
};

const LOOKS_COMPOSED = { long_running: ['"compose":'] };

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
      VALUES ('v', 'composed', 1, '${JSON.stringify(SETTINGS)}', '${JSON.stringify(MANIFEST)}', '{}', 'operator'),
        ('w', 'member', 1, '${JSON.stringify(LOOKS_COMPOSED)}', '{"kind":"sdk","info":{},"tools":[]}', '{}', 'operator');
    INSERT INTO traces (project_id, started_at, span_id, trace_id, name, status, duration_ms, server, version, method, caller, spans)
      VALUES ('p', 1, 's', 'private', '', 'ok', 1, 'member', 1, '', '', '[{"attributes":{"berth.input":"[not captured]"}}]');
    INSERT INTO tasks (id, tenant_id, project_id, server_id, version_id, tool, caller_id, request, trace_id, span_id, most_attempts, status, due_at)
      SELECT id, 't', 'p', 'member', 'w', '', '', '{}', id, 's', 1, 'completed', now() FROM unnest('{private,open}'::text[]) AS id;
    UPDATE servers SET paused = true WHERE id = 'member';
    UPDATE servers SET live_version_id = 'v' WHERE id = 'composed'`);
  await applyPending(client, migrations);
  await client.query('COMMIT');
  await client.end();
});
afterAll(() => database.close());

test('a stored version gets its summary, whatever text its manifest has', async () => {
  const { summary } = await database.prisma.version.findUniqueOrThrow({ where: { id: 'v' } });
  expect(JSON.parse(summary)).toEqual({ name: AWKWARD[0], auth: 'none', tools: AWKWARD });
});

test("a composed server's issuer stays the one whose callers its members know by their plain ids", async () => {
  const member = await database.prisma.server.findUniqueOrThrow({ where: { id: 'member' } });
  expect(member.firstIssuer).toBe('https://id.example.com');
});

test('a stored version gets its kind and members, and its manifest says what it can do', async () => {
  const [composed, code] = await database.prisma.version.findMany({ orderBy: { id: 'asc' } });
  expect(composed).toMatchObject({ kind: 'composed', members: ['gone', 'member'] });
  expect(code).toMatchObject({ kind: 'code', members: [] });
  expect(JSON.parse(code!.manifest)).toEqual({
    default_state: 'per_caller',
    needs_subscriptions: true,
    info: {},
    tools: [],
  });
});

test("a server's pause is kept under its name", async () => {
  expect(await database.prisma.pause.findMany()).toEqual([
    { tenantId: 't', projectSlug: 'main', serverSlug: 'member' },
  ]);
});

test('a task whose trace captured no input keeps its own hidden', async () => {
  const tasks = await database.prisma.task.findMany({ orderBy: { id: 'asc' } });
  expect(tasks.map(({ privacy }) => JSON.parse(privacy ?? '{}').capture_payloads)).toEqual([
    undefined,
    false,
  ]);
});
