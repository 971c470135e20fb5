import { type ChildProcess, execFileSync, fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { type Database, openDatabase, startEmbeddedDatabase } from '@berth/db';
import { eventually } from '@berth/db/testing';
import pg from 'pg';

let directory: string;
let database: Database | undefined;
let errors: string[];

async function open(path = directory): Promise<Database> {
  errors = [];
  const onError = ({ message }: Error) => errors.push(message);
  return (database = await openDatabase({ url: undefined, dataDir: path, runtimeDir: directory, onError }));
}

async function close(): Promise<void> {
  await database?.close();
  database = undefined;
}

/** The live processes that serve this file's directory, which no other test knows. */
function databaseProcesses(): number[] {
  return execFileSync('ps', ['-A', '-ww', '-o', 'pid=,args='], { encoding: 'utf8' })
    .split('\n')
    .filter((line) => line.includes('embedded/main.js') && line.includes(directory))
    .map((line) => Number.parseInt(line));
}

/** Waits for a database process that is not `other`, and kills it. */
async function killDatabase(other?: number): Promise<number> {
  const pid = await eventually(() => {
    const pids = databaseProcesses().filter((each) => each !== other);
    expect(pids).toHaveLength(1);
    return pids[0]!;
  });
  process.kill(pid, 'SIGKILL');
  return pid;
}

async function start(fixture: string, args: string[], cwd?: string): Promise<ChildProcess> {
  const child = fork(new URL(`fixtures/${fixture}`, import.meta.url), args, { cwd, execArgv: [] });
  await once(child, 'message');
  return child;
}

async function kill(child: ChildProcess): Promise<void> {
  child.kill('SIGKILL');
  await once(child, 'exit');
}

const tenantsOf = async ({ prisma }: Database) => (await prisma.tenant.findMany()).map(({ id }) => id);

beforeAll(async () => {
  directory = await mkdtemp(join(tmpdir(), 'berth-'));
  await (await open()).prisma.tenant.create({ data: { id: 'kept', slug: 'kept' } });
  await close();
});
afterEach(async () => {
  await close();
  for (const pid of databaseProcesses()) process.kill(pid, 'SIGKILL');
});
afterAll(() => rm(directory, { recursive: true }));

test('a second platform is refused the same directory, however it spells it', async () => {
  const first = await open(relative(process.cwd(), directory));
  await expect(open()).rejects.toThrow(`Another Berth is using ${directory}.`);
  expect(await tenantsOf(first)).toEqual(['kept']);
});

test("of those who race for a dead holder's lock, one gets it", async () => {
  const contend = async (count: number) => {
    const children = await Promise.all(
      Array.from({ length: count }, () => start('contender.js', [], directory)),
    );
    for (const child of children) child.send('go');
    const locked = await Promise.all(children.map(async (child) => (await once(child, 'message'))[0]));
    await Promise.all(children.map(kill));
    return locked.filter(Boolean).length;
  };
  expect([await contend(1), await contend(6)]).toEqual([1, 1]);
});

test('it ends when its owner is killed while it is starting', async () => {
  await kill(await start('owner.js', [directory]));
  await eventually(() => expect(databaseProcesses()).toEqual([]));
});

test('it ends when its owner is killed in a transaction, which is rolled back', async () => {
  const owner = await start('owner.js', [directory, 'in a transaction']);
  expect(databaseProcesses()).toHaveLength(1);
  await kill(owner);
  await eventually(() => expect(databaseProcesses()).toEqual([]));
  expect(await tenantsOf(await open())).toEqual(['kept']);
});

test('it comes back with its rows after it is killed, even if killed again while starting', async () => {
  const running = await open();
  await running.prisma.tenant.create({ data: { id: 'late', slug: 'late' } });
  const held = await running.pool.connect();
  await killDatabase(await killDatabase());
  held.release();
  await eventually(() => running.prisma.tenant.delete({ where: { id: 'late' } }));
  expect(await tenantsOf(running)).toEqual(['kept']);
  expect(errors).toContain('The embedded database ended (SIGKILL); starting it again.');
});

test('a start survives one crash of its process', async () => {
  await close();
  const opening = open();
  await killDatabase();
  expect(await tenantsOf(await opening)).toEqual(['kept']);
  expect(errors).toEqual([expect.stringContaining('(SIGKILL) while starting')]);
});

test('closing during a restart leaves no process', async () => {
  await open();
  await killDatabase();
  await eventually(() => expect(errors.join()).toContain('starting it again'));
  await close();
  expect(databaseProcesses()).toEqual([]);
});

test('a commit that does not wait for the disk reaches it soon after', async () => {
  const { pool } = await open();
  await pool.query(
    `BEGIN; SET LOCAL synchronous_commit = off; UPDATE tenants SET created_at = now(); COMMIT`,
  );
  const { rows } = await pool.query('SELECT pg_current_wal_insert_lsn() AS end');
  await eventually(async () =>
    expect((await pool.query('SELECT WHERE pg_current_wal_flush_lsn() >= $1', [rows[0].end])).rowCount).toBe(
      1,
    ),
  );
});

test('one that spins is ended and started again', async () => {
  errors = [];
  const onError = ({ message }: Error) => errors.push(message);
  const running = await startEmbeddedDatabase({
    dataDir: directory,
    runtimeDir: directory,
    stuckMs: 1000,
    onError,
  });
  const spin = async () => {
    const client = new pg.Client(running.connection).on('error', () => {});
    await client.connect();
    await client.query('DO $$ BEGIN LOOP END LOOP; END $$');
  };
  await expect(spin()).rejects.toThrow('Connection terminated');
  expect(errors).toContain('The embedded database made no progress for 1000 ms; ending it.');
  await eventually(() => expect(errors.join()).toContain('starting it again'));
  await eventually(() => expect(running.condition()).toBe('ok'));
  await running.stop();
  expect(databaseProcesses()).toEqual([]);
});

test('one that spins ends when its owner is killed', async () => {
  await kill(await start('owner.js', [directory, 'spinning']));
  await eventually(() => expect(databaseProcesses()).toEqual([]));
});
