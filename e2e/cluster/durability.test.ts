/** What is acknowledged survives a power cut only if it was synced first. This reads that from the system calls. */
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Terminal } from '../cli/support/terminal.ts';
import { sql } from '../support/functions.ts';
import { CLI, freePort } from '../support/platform.ts';
import { descendantsOf } from '../support/processes.ts';
import { newTenant } from '../support/tenant.ts';

const WRITES = 10;
const TRACED = 'fsync,fdatasync,write,writev,pwrite64,/^rename,/^mkdir,/^unlink';

interface Call {
  name: string;
  /** The file that it writes, syncs, makes or removes; for a rename, the new name. */
  path: string;
  text: string;
}

const terminal = new Terminal();
const dataDir = join(terminal.cwd, 'new/data');
let calls: Call[];

function parse(trace: string): Call[] {
  return trace.split('\n').flatMap((text) => {
    const [, name = '', descriptor] = /^\d+ +(\w+)\((?:\d+<([^>]*)>)?/.exec(text) ?? [];
    const path = descriptor ?? [...text.matchAll(/"([^"]*)"/g)].at(-1)?.[1];
    return name && path && !/ = -1 E/.test(text) ? [{ name, path, text }] : [];
  });
}

const isSyncOf = (path: string) => (call: Call) => call.name === 'fsync' && call.path === path;
const isReply = ({ text }: Call) => text.includes('"HTTP/1.1 ');

/** For each of the replies, whether the log in `directory` was written and then synced since the reply before. */
function syncedBefore(directory: string, replies: Call[]): boolean[] {
  return replies.map((reply) => {
    const before = calls.slice(0, calls.indexOf(reply));
    const during = before.slice(before.findLastIndex(isReply) + 1);
    const written = during.findIndex(
      ({ name, path }) => name === 'pwrite64' && dirname(path) === join(directory, 'postgres/pg_wal'),
    );
    return written >= 0 && during.slice(written).some(isSyncOf(during[written]!.path));
  });
}

beforeAll(async () => {
  const port = await freePort();
  Object.assign(terminal.env, { BERTH_DATA_DIR: dataDir, BERTH_PORT: String(port) });
  const flags = [
    '-f',
    '-y',
    '-qq',
    '--seccomp-bpf',
    '-e',
    `trace=${TRACED}`,
    '-e',
    'signal=none',
    '-o',
    'trace',
  ];
  const strace = terminal.start('strace', [...flags, process.execPath, CLI, 'start']);
  try {
    await strace.prints('Berth is running');
    const adminToken = readFileSync(join(dataDir, 'admin-token'), 'utf8').trim();
    const tenant = await newTenant({ url: `http://localhost:${port}`, adminToken });
    // Its trace is stored, perhaps without waiting. That must not spread to the commits after it.
    await tenant.traceOf(await sql(tenant, 'CREATE TABLE notes (id int)'));
    for (let id = 0; id < WRITES; id++) await tenant.newToken(['mcp']);
    for (let id = 0; id < WRITES; id++) await sql(tenant, 'INSERT INTO notes VALUES ($1)', [id]);
  } finally {
    const [berth] = descendantsOf(strace.child.pid!);
    if (berth) process.kill(berth.pid, 'SIGTERM');
    await strace.ended;
  }
  calls = parse(terminal.read('trace'));
}, 180_000);
afterAll(() => terminal[Symbol.asyncDispose]());

test("each change of the platform's database is synced before it is answered", () => {
  const replies = calls.filter(isReply).slice(-2 * WRITES, -WRITES);
  expect(syncedBefore(dataDir, replies)).toEqual(Array(WRITES).fill(true));
});

test("each change of a project's tables is synced before it is answered", () => {
  const replies = calls.filter(isReply).slice(-WRITES);
  expect(syncedBefore(join(dataDir, 'tables'), replies)).toEqual(Array(WRITES).fill(true));
});

test.each(['..', '.', 'master.key', 'admin-token', 'postgres', 'tables', 'tables/postgres'])(
  'the name of %s is synced in its directory before the next reply',
  (name) => {
    const path = join(dataDir, name);
    const made = calls.findIndex((call) => /^(mkdir|rename)/.test(call.name) && call.path === path);
    expect(made).toBeGreaterThanOrEqual(0);
    const after = calls.slice(made);
    expect(after.slice(0, after.findIndex(isReply)).some(isSyncOf(dirname(path)))).toBe(true);
  },
);

test('every file is synced after its last write: keys, new databases, and pages at a checkpoint', () => {
  const unsynced = new Set<string>();
  for (const { name, path, text } of calls.filter((call) => call.path.startsWith(dataDir))) {
    if (name.startsWith('rename') && unsynced.delete(/"([^"]*)"/.exec(text)![1]!)) unsynced.add(path);
    if (name.includes('write')) unsynced.add(path);
    else if (name === 'fsync' || name.startsWith('unlink')) unsynced.delete(path);
  }
  // These are made again at every start, or hold only caches and statistics.
  const disposable =
    /(-room|postgres\.address|postmaster\.(pid|opts)|pg_internal\.init.*|pg_stat\/.*|pg_(subtrans|notify)\/.*)$/;
  expect([...unsynced].filter((path) => !disposable.test(path))).toEqual([]);
  expect(
    calls.filter(({ name, path }) => name === 'fsync' && /\/postgres\/base\/\d+\/\d+$/.test(path)),
  ).not.toEqual([]);
});
