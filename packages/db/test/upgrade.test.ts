import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { openTestDatabase, type TestDatabase } from '@berth/db/testing';
import pg from 'pg';
import { migrate, MIGRATIONS } from '../src/migrate.ts';

const FIRST = '20261225201342_init';

const token = (id: string, maker: string, revokedAt = 'NULL') =>
  `('${id}', 't', '${id}', '${id}', '{manage}', '${maker}', ${revokedAt})`;

const task = (id: string, day: number, retryOf?: string) =>
  `('${id}', 't', 'p', 's', 'v', 'ship', 'operator', '{}', 'c', 'c', 'failed', 1, '2026-01-0${day}', ${retryOf ? `'${retryOf}'` : 'NULL'})`;

const STORED_BY_THE_FIRST = `
  INSERT INTO tenants (id, slug) VALUES ('t', 'acme');
  INSERT INTO projects (id, tenant_id, slug, egress_allow) VALUES ('p', 't', 'main', '{}');
  INSERT INTO tokens (id, tenant_id, name, hash, scopes, created_by, revoked_at) VALUES
    ${token('root', 'operator')}, ${token('child', 'token:root')}, ${token('grandchild', 'token:child')},
    ${token('revoked', 'token:root', 'now()')}, ${token('orphan', 'token:revoked')};
  INSERT INTO servers (id, project_id, slug, last_version, updated_at) VALUES ('s', 'p', 'app', 1, now());
  INSERT INTO versions (id, server_id, number, settings, manifest, vars, created_by)
    VALUES ('v', 's', 1, '{"auth":"token"}', '{"kind":"kit","info":{"name":"App"},"tools":[]}', '{}', 'operator');
  INSERT INTO tasks (id, tenant_id, project_id, server_id, version_id, tool, caller_id, request, trace_id, span_id,
    status, most_attempts, created_at, retry_of) VALUES
    ${task('first', 1)}, ${task('early', 2, 'first')}, ${task('latest', 4, 'first')}, ${task('middle', 3, 'first')},
    ${task('again', 5, 'early')};
  INSERT INTO audit_entries (tenant_id, action, actor, actor_name, target, details)
    VALUES ('t', 'tenant.create', 'operator', 'operator', 'tenant:acme', '{}');
  INSERT INTO traces VALUES
    ('p', 61000000, 'a', 'a', 'tools/call echo', 'error', 1024.5, 'app', 2, 'tools/call', 'ci', '[{"mcp.session.id":"s1"}]'),
    ('p', 62000000, 'b', 'b', 'tools/call echo', 'ok', 0.1, 'app', 2, 'tools/call', 'ci', '[]');`;

let database: TestDatabase;

beforeAll(async () => {
  database = await openTestDatabase();
  const directory = join(database.storage.dataDir, 'first/');
  await cp(new URL(FIRST, MIGRATIONS), join(directory, FIRST), { recursive: true });
  const client = new pg.Client(database.connection);
  await client.connect();
  await client.query('DROP SCHEMA public CASCADE; CREATE SCHEMA public');
  await migrate(client, pathToFileURL(directory));
  await client.query(STORED_BY_THE_FIRST);
  await migrate(client);
  await client.end();
});
afterAll(() => database.close());

test('tokens of the first schema know their makers, and one that had outlived its maker still works', async () => {
  const tokens = await database.prisma.token.findMany({ where: { revokedAt: null } });
  expect(Object.fromEntries(tokens.map(({ id, lineage }) => [id, lineage]))).toEqual({
    root: [],
    child: ['root'],
    grandchild: ['root', 'child'],
    orphan: [],
  });
});

test('a task of the first schema that was retried names its latest retry', async () => {
  const tasks = await database.prisma.task.findMany();
  expect(Object.fromEntries(tasks.map(({ id, retriedAs }) => [id, retriedAs]))).toEqual({
    first: 'latest',
    early: 'again',
    middle: null,
    latest: null,
    again: null,
  });
});

test('traces of the first schema can be searched, and are in the charts', async () => {
  const facets = await database.prisma.traceFacet.findMany({ where: { last: 61_000_001 } });
  expect(facets.map(({ facet }) => facet).toSorted()).toEqual([
    'ms:10',
    'ms:100',
    'ms:1000',
    'session:s1',
    'status:error',
    'tag:slow',
  ]);
  const bins = [1, ...Array.from({ length: 47 }, () => 0), 1];
  expect(
    await database.prisma.traceCount.findMany({ where: { stepMs: 60_000 }, orderBy: { server: 'asc' } }),
  ).toMatchObject([
    { server: '', tool: '', startedAt: 60_000_000n, calls: 2, errors: 1, bins },
    { server: 'app', tool: 'echo', calls: 2, errors: 1, bins },
  ]);
});

test.each([
  `UPDATE audit_entries SET actor = 'other'`,
  'DELETE FROM audit_entries',
  'TRUNCATE audit_entries',
])('the database refuses %s', async (statement) => {
  await expect(database.pool.query(statement)).rejects.toThrow('cannot be changed or deleted');
  expect(await database.prisma.auditEntry.findMany()).toMatchObject([{ actor: 'operator', count: 1 }]);
});

test("every table's rows go with their tenant, but for those that are listed here", async () => {
  const { rows } = await database.pool.query<{ name: string }>(`
    WITH RECURSIVE owned (id) AS (
      SELECT 'tenants'::regclass::oid UNION
      SELECT conrelid FROM pg_constraint JOIN owned ON confrelid = owned.id WHERE confdeltype = 'c'
    )
    SELECT relname::text AS name FROM pg_class
    WHERE relkind = 'r' AND relnamespace = 'public'::regnamespace AND oid NOT IN (SELECT id FROM owned) ORDER BY 1`);
  // Traces, schemas and changes of storage are dropped once their project is gone. The others belong to no tenant.
  expect(rows.map(({ name }) => name)).toEqual([
    '_prisma_migrations',
    'caller_counts',
    'data_schemas',
    'deleted_folders',
    'exception_groups',
    'installation',
    'open_spans',
    'registered_clients',
    'storage_changes',
    'throttles',
    'trace_counts',
    'trace_facets',
    'trace_packs',
    'trace_parts',
    'traces',
  ]);
  await database.prisma.tenant.delete({ where: { id: 't' } });
  expect(await database.prisma.auditEntry.count()).toBe(0);
});
