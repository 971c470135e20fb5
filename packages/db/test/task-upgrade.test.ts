import { cp, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { DEFAULT_LIMITS } from '@berth/contracts';
import { queryOn, storageOf } from '@berth/db';
import { openTestDatabase, type TestDatabase } from '@berth/db/testing';
import pg from 'pg';
import { migrate, MIGRATIONS } from '../src/migrate.ts';

const LAST_BEFORE = '20261226201703_version_authors';

const STORED = `
  INSERT INTO tenants (id, slug) VALUES ('t', 'acme');
  INSERT INTO projects (id, tenant_id, slug, egress_allow, recording) VALUES
    ('open', 't', 'open', '{}', '{}'),
    ('private', 't', 'private', '{}', '{"capture_payloads": false, "redact_keys": ["card"]}');
  INSERT INTO servers (id, project_id, slug, last_version, updated_at) SELECT id, id, 'app', 1, now() FROM projects;
  INSERT INTO versions (id, server_id, number, settings, manifest, vars, created_by)
    SELECT id, id, 1, '{}', '{}', '{}', 'operator' FROM projects;
  INSERT INTO tasks (id, tenant_id, project_id, server_id, version_id, tool, caller_id, request, trace_id, span_id, status, most_attempts)
    SELECT id, 't', id, id, id, 'work', 'ci', repeat('x', 10000), 'a', 'b', 'completed', 1 FROM projects;
  INSERT INTO task_steps (task_id, name, value) VALUES ('open', '"first"', repeat('x', 10000));
  INSERT INTO task_events VALUES ('open', 1, repeat('x', 10000));
  INSERT INTO traces (project_id, started_at, span_id, trace_id, name, status, duration_ms, server, version, method, caller, spans)
    VALUES ('open', 1, 'b', 'a', 'tools/call work', 'ok', 1, 'app', 1, 'tools/call', 'ci', repeat('x', 10000));`;

let database: TestDatabase;

beforeAll(async () => {
  database = await openTestDatabase();
  const directory = join(database.storage.dataDir, 'earlier/');
  for (const name of await readdir(MIGRATIONS))
    if (name <= LAST_BEFORE) await cp(new URL(name, MIGRATIONS), join(directory, name), { recursive: true });
  const client = new pg.Client(database.connection);
  await client.connect();
  await client.query('DROP SCHEMA public CASCADE; CREATE SCHEMA public');
  await migrate(client, pathToFileURL(directory));
  await client.query(STORED);
  await migrate(client);
  await client.end();
});
afterAll(() => database.close());

test('a stored task goes on hiding what its project left out at the upgrade', async () => {
  const tasks = await database.prisma.task.findMany({ orderBy: { id: 'asc' } });
  expect(tasks.map(({ privacy }) => JSON.parse(privacy ?? 'null'))).toEqual([
    null,
    { capture_payloads: false, redact_keys: ['card'], values: [] },
  ]);
});

test('stored tasks and traces count towards the budget, until they are deleted', async () => {
  const usage = async () => (await storageOf(queryOn(database.pool), ['t'], DEFAULT_LIMITS)).get('t')!;
  expect((await usage()).tasks).toBeGreaterThan(40_000);
  expect((await usage()).traces).toBeGreaterThan(10_000);

  await database.prisma.task.deleteMany();
  await database.prisma.trace.deleteMany();
  expect(await usage()).toMatchObject({ tasks: 0, traces: 0 });
});
