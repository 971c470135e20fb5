import { readSettings } from '@berth/contracts';
import { checkStatement, ProjectData } from '@berth/data';
import { openTestDatabase, seedProject, type TestDatabase } from '@berth/db/testing';

const MOST_BYTES = 2_000_000;
/** 8 KB that do not compress. */
const BODY = `(SELECT string_agg(md5(random()::text || n || m), '') FROM generate_series(1, 256) m)`;
const insert = (rows = 1, table = 'notes') =>
  `INSERT INTO ${table} (body) SELECT ${BODY} FROM generate_series(1, ${rows}) n`;

let database: TestDatabase;
let data: ProjectData;

beforeAll(async () => {
  database = await openTestDatabase();
  const { dataDir, databaseUrl } = database.storage;
  const settings = readSettings({ BERTH_DATA_DIR: dataDir, DATABASE_URL: databaseUrl });
  const key = Buffer.alloc(32);
  data = new ProjectData({ settings, prisma: database.prisma, runtimeDir: dataDir, key, onError() {} });
});
afterAll(async () => {
  await data.close();
  await database.close();
});

/** A project whose table `notes` has just reached the limit. */
async function fullProject() {
  const { projectId } = await seedProject(database.prisma);
  const job = { projectId, access: 'owner' as const, values: [], mostBytes: MOST_BYTES };
  const limits = readSettings({}).limits;
  /** Resolves to the code of the refusal, or to `ok`. */
  const run = async (text: string) =>
    data.run({ ...job, statement: await checkStatement(text, 'owner', limits) }).then(
      () => 'ok',
      ({ code }: { code: string }) => code,
    );
  for (const table of ['notes', 'others'])
    await run(`CREATE TABLE ${table} (id serial PRIMARY KEY, body text)`);
  await run(insert(180));
  while ((await run(insert())) === 'ok');
  /** A rewrite gives a table a new file. No tenant may ask this, so it goes past the parser. */
  async function facts() {
    const text = `SELECT pg_relation_filenode('notes') AS file, pg_total_relation_size('notes')::int AS bytes`;
    const statement = { text, operation: 'SELECT', mayGrow: false, mayFree: false };
    return (await data.run({ ...job, statement })).rows[0] as { file: unknown; bytes: number };
  }
  return { run, facts };
}

test.each([
  ['small inserts', insert()],
  ['large inserts', insert(100)],
  ['upserts', `${insert(12)} ON CONFLICT (id) DO UPDATE SET body = excluded.body`],
  ['updates', `UPDATE notes SET body = body || body || 'x' WHERE id < 9`],
])('refused %s neither rewrite the table nor swell it', async (_name, statement) => {
  const { run, facts } = await fullProject();
  const before = await facts();
  for (let count = 0; count < 7; count++) expect(await run(statement)).toBe('quota_exceeded');
  const after = await facts();
  expect(after.file).toBe(before.file);
  expect(after.bytes).toBeLessThan(MOST_BYTES * 1.07);
});

test('the room of a few deleted rows is used again without a rewrite', async () => {
  const { run, facts } = await fullProject();
  const { file } = await facts();
  for (let id = 1; id < 9; id += 2) {
    await run(`DELETE FROM notes WHERE id IN (${id}, ${id + 1})`);
    expect(await run(insert())).toBe('ok');
  }
  expect((await facts()).file).toBe(file);
});

test('deleting half of one table makes room in another', async () => {
  const { run } = await fullProject();
  await run('DELETE FROM notes WHERE id % 2 = 0');
  expect(await run(insert(20, 'others'))).toBe('ok');
});

test('the pages that refused statements leave behind are no way past the limit', async () => {
  const { run, facts } = await fullProject();
  for (let id = 1; id < 30; id++) {
    await run(`DELETE FROM notes WHERE id = ${id}`);
    await run(insert(6));
    await run(insert(6));
  }
  expect((await facts()).bytes).toBeLessThan(MOST_BYTES * 1.25);
});
