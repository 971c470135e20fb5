/** `npm run bench`: CPU per echo call over all of a server's processes. docs/performance.md has the method. */
import { readFileSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { type Contender, startBerth, startPlain } from './contenders.ts';
import { callEcho, CONNECTIONS } from './load.ts';

const WARM_UP_SECONDS = 5;
const ROUND_SECONDS = 5;
const ROUNDS = 3;
const TARGET = 0.5;
const MICROSECONDS_PER_TICK = 10_000;

/** User and system time, with that of children which have ended. */
function cpuMicroseconds(pid: number): number {
  let stat: string;
  try {
    stat = readFileSync(`/proc/${pid}/stat`, 'latin1');
  } catch {
    // It has just ended, and its parent's figure now holds its time.
    return 0;
  }
  const ticks = stat.slice(stat.lastIndexOf(')')).split(' ').slice(12, 16);
  return sum(ticks.map(Number)) * MICROSECONDS_PER_TICK;
}

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;

async function measure(contender: Contender, seconds: number, connections?: number) {
  const used = () => sum(contender.pids().map(cpuMicroseconds));
  const before = used();
  const latencies = await callEcho(contender, seconds, connections);
  await contender.settled?.(latencies.length);
  return {
    cpu: (used() - before) / latencies.length,
    rate: latencies.length / seconds,
    latency: median(latencies),
  };
}

if (process.platform !== 'linux') throw new Error('The benchmark reads /proc, so it needs Linux.');
await using running = new AsyncDisposableStack();
const sdk = await startPlain('SDK createMcpHandler', 'sdk.ts', running);
const berth = await startBerth(running);
const contenders = [await startPlain('Bare node:http', 'bare-http.ts', running), sdk, ...berth];

for (const contender of contenders) await measure(contender, WARM_UP_SECONDS);
// Rounds take turns, so that a noisy minute on the machine falls on everyone.
const rounds = new Map(
  contenders.map((contender) => [contender, [] as Awaited<ReturnType<typeof measure>>[]]),
);
for (let round = 0; round < ROUNDS; round++) {
  for (const [contender, results] of rounds) results.push(await measure(contender, ROUND_SECONDS));
}
const medianOf = (contender: Contender, key: 'cpu' | 'rate') =>
  median(rounds.get(contender)?.map((each) => each[key]) ?? []);
const ratioOf = (contender: Contender) => medianOf(contender, 'cpu') / medianOf(sdk, 'cpu');

const table: Record<string, object> = {};
for (const contender of contenders) {
  const alone = await measure(contender, 2, 1);
  table[contender.name] = {
    'CPU µs a call': Math.round(medianOf(contender, 'cpu')),
    'of the SDK': Number(ratioOf(contender).toFixed(2)),
    'calls a second': Math.round(medianOf(contender, 'rate')),
    'ms, one caller': Number(alone.latency.toFixed(2)),
  };
}
const state = process.env.BERTH_TEST_DATABASE_URL ? 'PostgreSQL and Redis' : 'the embedded database';
console.log(
  `${availableParallelism()} × ${cpus()[0]?.model}, Node ${process.versions.node}, ${CONNECTIONS} connections, ${state}`,
);
console.table(table);
if (!berth.every((contender) => ratioOf(contender) <= TARGET)) {
  console.error(`Berth costs more than ${TARGET} times the SDK.`);
  process.exitCode = 1;
}
