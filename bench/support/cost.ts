import { callEcho } from './load.ts';
import type { Contender } from './peers.ts';
import { inTurns, median, sum } from './report.ts';
import { cpuMicroseconds } from './usage.ts';

const WARM_UP_SECONDS = 5;

export interface Cost {
  /** Microseconds a call, over all of the contender's processes. */
  cpu: number;
  rate: number;
  latency: number;
}

async function round(contender: Contender, seconds: number, connections?: number): Promise<Cost> {
  await contender.prepare?.();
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

export interface Costs {
  /** The median round. */
  of(contender: Contender): Cost;
  /** Of their median rounds. */
  ratio(contender: Contender, to: Contender, key: keyof Cost): number;
}

/** `latency` is with one connection. */
export async function costsOf(contenders: Contender[], rounds: number, seconds: number): Promise<Costs> {
  for (const contender of contenders) await round(contender, WARM_UP_SECONDS);
  const busy = await inTurns(contenders, rounds, (contender) => round(contender, seconds));
  const alone = await inTurns(contenders, rounds, (contender) => round(contender, 0.5, 1));
  const series = (contender: Contender, key: keyof Cost) =>
    (key === 'latency' ? alone : busy).get(contender)?.map((each) => each[key]) ?? [];
  const of = (contender: Contender): Cost => ({
    cpu: median(series(contender, 'cpu')),
    rate: median(series(contender, 'rate')),
    latency: median(series(contender, 'latency')),
  });
  return { of, ratio: (contender, to, key) => of(contender)[key] / of(to)[key] };
}
