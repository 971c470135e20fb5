import { openDatabase } from '@berth/db';
import { Berth, echoServer, type Shape, UNLIMITED } from '../support/berth.ts';
import { Caller, CONNECTIONS } from '../support/load.ts';
import { atMost, rounded, sum } from '../support/report.ts';

const WORK = {
  trace: { calls: 60_000, long_running: [], target: 300 },
  task: { calls: 10_000, long_running: ['echo'], target: 5000 },
};

const SIZES = `SELECT relid::regclass::text AS name, pg_total_relation_size(relid)::float8 AS bytes FROM pg_stat_user_tables`;

/** Of each table, with its indexes and its dead rows. The embedded database can be opened only while its node is stopped. */
async function sizesOf({ gateway }: Berth): Promise<Map<string, number>> {
  await gateway.stop();
  const { dataDir } = gateway.storage;
  const url = gateway.env.DATABASE_URL;
  const database = await openDatabase({ url, dataDir, runtimeDir: dataDir, onError: console.error });
  const { rows } = await database.pool.query<{ name: string; bytes: number }>(SIZES);
  await database.close();
  return new Map(rows.map(({ name, bytes }) => [name, bytes]));
}

async function measure(shape: Shape, what: keyof typeof WORK): Promise<void> {
  const { calls, long_running, target } = WORK[what];
  await using running = new AsyncDisposableStack();
  const berth = await Berth.start(shape, running);
  const echo = await berth.deploy(echoServer('@IsIdempotent()'), { ...UNLIMITED, long_running });
  const before = await sizesOf(berth);
  await berth.gateway.start();
  await using caller = new Caller(echo, CONNECTIONS);
  let begun = 0;
  const loop = async () => {
    while (begun++ < calls) await caller.time();
  };
  await Promise.all(Array.from({ length: CONNECTIONS }, loop));
  await berth.settled(calls);
  const growth = Array.from(await sizesOf(berth), ([name, bytes]) => ({
    name,
    bytes: (bytes - (before.get(name) ?? 0)) / calls,
  }));
  const shown = growth.filter(({ bytes }) => bytes >= target / 100).sort((a, b) => b.bytes - a.bytes);
  console.table(Object.fromEntries(shown.map(({ name, bytes }) => [name, rounded(bytes)])));
  atMost(`${shape}: bytes a ${what}`, sum(growth.map(({ bytes }) => bytes)), target);
}

/** How much the database's files grow for an echo call's trace, and for a small task with its trace. */
export default async function disk(): Promise<void> {
  for (const shape of ['embedded', 'services'] as const)
    for (const what of ['trace', 'task'] as const) await measure(shape, what);
}
