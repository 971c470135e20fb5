import { readSettings } from '@berth/contracts';
import { ProjectData } from '@berth/data';
import { openTestDatabase, seedProject, type TestDatabase } from '@berth/db/testing';

let database: TestDatabase;
let data: ProjectData;

beforeAll(async () => {
  database = await openTestDatabase();
  const { dataDir, databaseUrl } = database.storage;
  const settings = readSettings({
    BERTH_DATA_DIR: dataDir,
    DATABASE_URL: databaseUrl,
    BERTH_LIMIT_DATA_TABLES: '2',
  });
  data = new ProjectData({
    settings,
    prisma: database.prisma,
    runtimeDir: dataDir,
    key: Buffer.alloc(32),
    onError() {},
  });
});
afterAll(async () => {
  await data.close();
  await database.close();
});

/** Goes past the parser, as a statement would that had fooled it. */
const unchecked = (projectId: string, text: string) =>
  data.run({
    projectId,
    access: 'owner',
    statement: { text, operation: '', mayGrow: true, mayFree: true },
    values: [],
    mostBytes: 1e9,
  });

test("a project's role can touch neither another's tables nor the server's files", async () => {
  const [{ projectId: one }, { projectId: other }] = [
    await seedProject(database.prisma),
    await seedProject(database.prisma),
  ];
  await unchecked(one, 'CREATE TABLE own (id int)');
  for (const text of [
    `SELECT * FROM "berth_${one}".own`,
    `CREATE TABLE "berth_${one}".more ()`,
    'SELECT * FROM pg_authid',
    `SELECT pg_read_file('PG_VERSION')`,
  ])
    await expect(unchecked(other, text)).rejects.toThrow('permission denied');
});

test('a project has only so many tables', async () => {
  const { projectId } = await seedProject(database.prisma);
  for (const name of ['a', 'b']) await unchecked(projectId, `CREATE TABLE ${name} ()`);
  await expect(unchecked(projectId, 'CREATE TABLE c ()')).rejects.toThrow('data_tables');
  expect(await data.tables(projectId)).toHaveLength(2);
});

test("a deleted project's schema and roles are dropped, and no other's", async () => {
  const [{ projectId: gone }, { projectId: kept }] = [
    await seedProject(database.prisma),
    await seedProject(database.prisma),
  ];
  for (const projectId of [gone, kept]) {
    await unchecked(projectId, 'CREATE TABLE notes (id serial)');
    await data.setPreset(projectId, 'notes', 'public_read');
  }
  await database.prisma.project.delete({ where: { id: gone } });
  await data.dropOrphans();
  const names = 'SELECT nspname AS name FROM pg_namespace UNION ALL SELECT rolname FROM pg_roles';
  const { rows } = await unchecked(kept, `SELECT name FROM (${names}) every WHERE name ~ '${gone}'`);
  expect([rows, await data.tables(kept)]).toMatchObject([[], [{ name: 'notes' }]]);
});
