import { fork } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { serverWith } from '@berth/e2e/support/sources';
import { Berth, echoServer } from '../support/berth.ts';
import { callEcho, CONNECTIONS, type Target } from '../support/load.ts';
import { atMost, inTurns, median, quantile, rounded, sum } from '../support/report.ts';

const ROUNDS = 3;
const SECONDS = 5;
const LEAD_SECONDS = 2;
const QUIET_PAUSE_MS = 5;

interface Neighbour {
  name: string;
  target?: Target;
  connections?: number;
}

async function beside({ target, connections }: Neighbour, quiet: Target) {
  if (!target) return { latencies: await callEcho(quiet, SECONDS, 1, QUIET_PAUSE_MS), rate: 0 };
  const { url, headers, meta } = target;
  const flood = fork(new URL('../support/flood.ts', import.meta.url), [
    JSON.stringify([{ url, headers, meta }, connections]),
  ]);
  const count = async () => {
    flood.send('count');
    return ((await once(flood, 'message')) as [number])[0];
  };
  try {
    await sleep(LEAD_SECONDS * 1000);
    const before = await count();
    const latencies = await callEcho(quiet, SECONDS, 1, QUIET_PAUSE_MS);
    return { latencies, rate: ((await count()) - before) / SECONDS };
  } finally {
    flood.kill();
    // Until what it left behind has ended.
    await sleep(1500);
  }
}

/** A quiet tenant's latency while another, on the same node, misbehaves. */
export default async function neighbours(running: AsyncDisposableStack): Promise<void> {
  const berth = await Berth.start('embedded', running);
  const quiet = await berth.deploy(echoServer());
  await callEcho(quiet, 5);
  const all: Neighbour[] = [
    { name: 'Alone' },
    { name: 'A busy loop', target: await berth.deploy(serverWith({ echo: 'for (;;);' })), connections: 4 },
    {
      name: 'A flood, past its rate limit',
      target: await berth.deploy(echoServer(), {}),
      connections: CONNECTIONS,
    },
    {
      name: 'A flood, with no rate limit',
      target: await berth.deploy(echoServer()),
      connections: CONNECTIONS,
    },
  ];
  const results = Array.from(
    await inTurns(all, ROUNDS, (each) => beside(each, quiet)),
    ([{ name }, rounds]) => {
      const latencies = rounds.flatMap((round) => round.latencies);
      const rate = sum(rounds.map((round) => round.rate)) / ROUNDS;
      return {
        name,
        p50: rounded(median(latencies)),
        p99: rounded(quantile(latencies, 0.99)),
        "neighbour's calls a second": rounded(rate),
      };
    },
  );
  console.table(results);
  const [usual, ...disturbed] = results;
  for (const { name, p99 } of disturbed) atMost(`${name}: p99, of the usual`, p99 / (usual?.p99 ?? 0), 3);
}
