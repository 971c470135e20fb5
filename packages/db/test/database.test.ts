/* oxlint-disable jest/no-standalone-expect -- it does not know that `onPostgres` is `test` */
import { once } from 'node:events';
import { cp, mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { inspect } from 'node:util';
import { openDatabase, packText, readMigrations, unpackText } from '@berth/db';
import {
  createTestStorage,
  eventually,
  openTestDatabase,
  seedProject,
  type TestDatabase,
} from '@berth/db/testing';
import { withWholeEnums } from '../src/backup/whole-enums.ts';
import pg from 'pg';
import { schemaDiff } from '../scripts/schema-diff.ts';
import { migrate, MIGRATIONS } from '../src/migrate.ts';

const onPostgres = process.env.BERTH_TEST_DATABASE_URL ? test : test.skip;

let database: TestDatabase;
beforeAll(async () => (database = await openTestDatabase()));
afterAll(() => database.close());

async function connect(): Promise<pg.Client> {
  const client = new pg.Client(database.connection).on('error', () => {});
  await client.connect();
  return client;
}

const addTenant = (id: string) => `INSERT INTO tenants (id, slug) VALUES ('${id}', '${id}')`;
const hasTenant = async (id: string) => (await database.prisma.tenant.count({ where: { id } })) === 1;
const range = (length: number) => Array.from({ length }, (_, index) => index);

describe('connections', () => {
  test('20 callers making 500 queries each get their own rows and errors', async () => {
    const ask = async (value: string, fails: boolean) => {
      if (fails) return database.pool.query('SELECT $1::int', [value]).catch((error: Error) => error.message);
      const [row] = await database.prisma.$queryRaw<{ value: string }[]>`SELECT ${value}::text AS value`;
      return row?.value;
    };
    const callers = range(20).map(async (caller) => {
      for (const query of range(25)) {
        const value = `<${caller}-${query}>`;
        expect(await ask(value, (caller + query) % 7 === 0)).toContain(value);
      }
    });
    await Promise.all(callers);
  });

  test("a rollback takes none of another caller's work with it", async () => {
    await Promise.allSettled(
      range(10).map((index) =>
        database.prisma.$transaction(async (transaction) => {
          await transaction.$executeRawUnsafe(addTenant(`mixed-${index}`));
          if (index % 2 === 1) throw new Error('Changed my mind.');
        }),
      ),
    );
    const kept = await Promise.all(range(10).map((index) => hasTenant(`mixed-${index}`)));
    expect(kept).toEqual(range(10).map((index) => index % 2 === 0));
  });

  test('a value of several megabytes makes the round trip, with its NUL', async () => {
    const text = 'é\0😀'.repeat(1_000_000);
    const { rows } = await database.pool.query('SELECT $1::bytea AS plain, $2::bytea AS packed', [
      Buffer.from(text),
      await packText(text),
    ]);
    expect([rows[0].plain.toString() === text, (await unpackText(rows[0].packed)) === text]).toEqual([
      true,
      true,
    ]);
  });

  test('NOTIFY reaches every listener and not its sender', async () => {
    const clients = await Promise.all([connect(), connect(), connect()]);
    const [sender, ...listeners] = clients;
    const heard = clients.map((client) => {
      const payloads: unknown[] = [];
      client.on('notification', ({ payload }) => payloads.push(payload));
      return payloads;
    });
    for (const listener of listeners) await listener.query('LISTEN news');
    await sender.query(`SELECT pg_notify('news', $1)`, ['hello']);
    await eventually(() => expect(heard).toEqual([[], ['hello'], ['hello']]));
    await Promise.all(clients.map((client) => client.end()));
  });

  test.each([
    ['open', 'SELECT 1'],
    ['failed', 'SELECT 1/0'],
  ])('a connection that drops in an %s transaction is rolled back', async (id, lastQuery) => {
    const client = await connect();
    await client.query(`BEGIN; ${addTenant(id)}`);
    await client.query(lastQuery).catch(() => {});
    client.connection.stream.destroy();
    // The same key again: this waits for the first transaction to end, and fails if that committed.
    expect(await database.pool.query(addTenant(id))).toMatchObject({ rowCount: 1 });
  });

  test('a connection that drops before it has synced a statement is rolled back', async () => {
    const { connection } = await connect();
    connection.removeAllListeners('commandComplete').removeAllListeners('parseComplete');
    connection.parse({ name: '', text: addTenant('unsynced'), types: [] }, true);
    connection.bind({}, true);
    connection.execute({}, true);
    connection.flush();
    await once(connection, 'commandComplete');
    connection.stream.destroy();
    expect(await database.pool.query(addTenant('unsynced'))).toMatchObject({ rowCount: 1 });
  });

  test("Prisma and plain SQL agree on a time, whatever the server's time zone", async () => {
    const { tenantId: id } = await seedProject(database.prisma);
    const createdAt = new Date('2030-01-02T03:04:05.678Z');
    await database.prisma.tenant.update({ where: { id }, data: { createdAt } });
    const { rows } = await database.pool.query('SELECT created_at FROM tenants WHERE id = $1', [id]);
    expect(rows[0].created_at.toISOString()).toBe(createdAt.toISOString());
  });

  test('a DATABASE_URL that is no URL is refused without repeating it', async () => {
    const url = 'postgresql://berth:hunter2@[broken/berth';
    const error = await openDatabase({ url, dataDir: '', runtimeDir: '', onError() {} }).catch((e) => e);
    expect(error).toMatchObject({ name: 'SetupError', message: expect.stringContaining('DATABASE_URL') });
    expect(inspect(error)).not.toContain('hunter2');
  });
});

describe('migrations', () => {
  let copies = 0;

  /** Runs the real migrations and the given ones. */
  async function migrateWith(files: Record<string, string>): Promise<string[]> {
    const directory = join(database.storage.dataDir, `migrations-${copies++}/`);
    await cp(MIGRATIONS, directory, { recursive: true });
    for (const [name, sql] of Object.entries(files)) {
      await mkdir(join(directory, name));
      await writeFile(join(directory, name, 'migration.sql'), sql);
    }
    const client = await connect();
    return migrate(client, pathToFileURL(directory)).finally(() => client.end());
  }

  test('they make exactly what the Prisma schema describes, and any drift is noticed', async () => {
    expect(await schemaDiff(database.connection)).toBe('');
    await database.pool.query('ALTER TABLE tenants ADD COLUMN stray int');
    const diff = await schemaDiff(database.connection);
    await database.pool.query('ALTER TABLE tenants DROP COLUMN stray');
    expect(diff).toContain('DROP COLUMN "stray"');
  });

  test('each is applied once', async () => {
    const files = { '9001_once': addTenant('once') };
    expect(await migrateWith(files)).toEqual(['9001_once']);
    expect(await migrateWith(files)).toEqual([]);
  });

  test('one that was edited after it ran is refused by name', async () => {
    await migrateWith({ '9002_edited': 'SELECT 1' });
    await expect(migrateWith({ '9002_edited': 'SELECT 2' })).rejects.toThrow('Migration 9002_edited differs');
  });

  test('one that fails undoes those before it in the same run', async () => {
    const good = { '9003_good': addTenant('undone') };
    await expect(migrateWith({ ...good, '9004_bad': 'SELECT 1/0' })).rejects.toThrow('division by zero');
    expect(await hasTenant('undone')).toBe(false);
    expect(await migrateWith(good)).toEqual(['9003_good']);
  });

  test('nodes that migrate at the same time apply each once between them', async () => {
    const files = { '9005_raced': `SELECT pg_sleep(0.1); ${addTenant('raced')}` };
    const applied = await Promise.all(range(4).map(() => migrateWith(files)));
    expect(applied.flat()).toEqual(['9005_raced']);
  });

  onPostgres('nodes can all start at once on an empty database', async () => {
    const storage = await createTestStorage();
    const options = { url: storage.databaseUrl, dataDir: '', runtimeDir: '', onError() {} };
    const nodes = await Promise.all(range(4).map(() => openDatabase(options)));
    const counts = await Promise.all(nodes.map(({ prisma }) => prisma.tenant.count()));
    await Promise.all(nodes.map((node) => node.close()));
    await storage.remove();
    expect(counts).toEqual([0, 0, 0, 0]);
  });

  onPostgres('a connection lost in the middle of one is reported as that', async () => {
    await expect(
      migrateWith({ '9006_cut': 'SELECT pg_terminate_backend(pg_backend_pid())' }),
    ).rejects.toThrow('terminating connection');
  });
});

test('a restore adds no value to an enum, which PostgreSQL 15 would not let it use', async () => {
  const statements = withWholeEnums(await readMigrations()).flatMap(({ sql }) => sql.split('\n'));
  expect(statements.filter((line) => /ADD VALUE/i.test(line))).toEqual([]);
  expect(statements).toContainEqual(expect.stringMatching(/^CREATE TYPE "role" .*'user', 'guest'/));
});
