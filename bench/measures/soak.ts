import { setTimeout as sleep } from 'node:timers/promises';
import { TestCluster } from '@berth/e2e/support/cluster';
import { MixedLoad } from '@berth/e2e/support/mixed-load';
import { atMost, median, rounded, sum } from '../support/report.ts';
import { descriptorsOf, familyOf, pssKilobytes } from '../support/usage.ts';

const MINUTES = Number(process.env.SOAK_MINUTES ?? 10);
const PERIODS = 10;
const SAMPLES_PER_PERIOD = 12;
/** The first four periods are the warm-up. */
const [EARLY, LATE] = [
  [4, 7],
  [7, 10],
] as const;
const MOST_GROWTH = 1.1;

function sample({ gateways, workers }: TestCluster) {
  const nodes = [...gateways, ...workers].map(({ pid }) => pid);
  const all = nodes.flatMap(familyOf);
  const megabytes = (pids: number[]) => sum(pids.map(pssKilobytes)) / 1024;
  return {
    'gateways, MB': megabytes(gateways.map(({ pid }) => pid)),
    'workers, MB': megabytes(workers.map(({ pid }) => pid)),
    'their children, MB': megabytes(all.filter((pid) => !nodes.includes(pid))),
    descriptors: sum(all.map(descriptorsOf)),
    processes: all.length,
  };
}
type Sample = ReturnType<typeof sample>;

/** Whether memory, descriptors and processes stay flat under the failure tests' load. `SOAK_MINUTES` sets its length. */
export default async function soak(running: AsyncDisposableStack): Promise<void> {
  if (!(MINUTES > 0)) throw new Error('SOAK_MINUTES must be a number above 0.');
  const cluster = running.adopt(new TestCluster(), (started) => started.remove());
  await cluster.start(['gateway', 'gateway', 'worker', 'worker'], { BERTH_LOG_LEVEL: 'warn' });
  const load = running.use(await MixedLoad.start(cluster, { deployEveryMs: 5000 }));

  const periods: Sample[][] = [];
  while (periods.length < PERIODS) {
    const samples: Sample[] = [];
    while (samples.length < SAMPLES_PER_PERIOD) {
      await sleep((MINUTES * 60_000) / PERIODS / SAMPLES_PER_PERIOD);
      samples.push(sample(cluster));
    }
    periods.push(samples);
  }

  const names = Object.keys(sample(cluster)) as (keyof Sample)[];
  const typical = (samples: Sample[], name: keyof Sample) => median(samples.map((each) => each[name]));
  console.table(
    periods.map((samples, index) => ({
      minute: rounded(((index + 1) * MINUTES) / PERIODS),
      ...Object.fromEntries(names.map((name) => [name, Math.round(typical(samples, name))])),
    })),
  );
  const [early, late] = [periods.slice(...EARLY).flat(), periods.slice(...LATE).flat()];
  for (const name of names)
    atMost(
      `Flat after warm-up (${name}), late ÷ early`,
      typical(late, name) / typical(early, name),
      MOST_GROWTH,
    );

  const discrepancies = await load.reckon();
  console.log(
    `${load.lanes.successes} operations, with ${load.ledger.tasks.size} tasks and ${load.ledger.deploys.size} deploys`,
  );
  for (const line of [...load.lanes.failures, ...discrepancies].slice(0, 10)) console.log(line);
  atMost('Failed operations', load.lanes.failures.length, 0);
  atMost('Differences from the ledger', discrepancies.length, 0);
}
