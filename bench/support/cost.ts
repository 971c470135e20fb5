import { callEcho } from './load.ts';
import type { Contender } from './peers.ts';
import { inTurns, median, sum } from './report.ts';
import { cpuMicroseconds } from './usage.ts';

const WARM_UP_SECONDS = 5;
const ROUND_SECONDS = 3;

export interface Cost {
  /** Microseconds a call, over all of the contender's processes. */
  cpu: number;
  rate: number;
  latency: number;
}

async function round(contender: Contender, seconds: number, connections?: number): Promise<Cost> {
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

/** The median round of each. `latency` is with one connection. */
export async function costsOf(
  contenders: Contender[],
  rounds: number,
): Promise<(contender: Contender) => Cost> {
  for (const contender of contenders) await round(contender, WARM_UP_SECONDS);
  const busy = await inTurns(contenders, rounds, (contender) => round(contender, ROUND_SECONDS));
  const alone = await inTurns(contenders, 3, (contender) => round(contender, 0.5, 1));
  return (contender) => {
    const medianIn = (results: typeof busy, key: keyof Cost) =>
      median(results.get(contender)?.map((each) => each[key]) ?? []);
    return { cpu: medianIn(busy, 'cpu'), rate: medianIn(busy, 'rate'), latency: medianIn(alone, 'latency') };
  };
}
