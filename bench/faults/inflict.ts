import { setTimeout as sleep } from 'node:timers/promises';
import { NODES } from './network.ts';
import type { Fault } from './plan.ts';
import type { Testbed } from './testbed.ts';

/** A fault that was seen to take effect. Times are by `Date.now()`. */
export interface Struck {
  kind: string;
  target: string;
  lastsMs: number;
  from: number;
  to: number;
}

export interface History {
  struck: Struck[];
  /** Drawn, but there was nothing to strike. */
  missed: number;
  /** Nodes that were found dead though no fault had killed them. */
  crashes: string[];
}

interface Options {
  count: number;
  /** No more faults begin once it aborts. */
  signal: AbortSignal;
  onStruck(history: History): void;
}

/** Follows the plan until `count` faults have struck, and resolves when all are over. */
export async function inflict(
  bed: Testbed,
  plan: Iterator<Fault, never>,
  options: Options,
): Promise<History> {
  const history: History = { struck: [], missed: 0, crashes: [] };
  const turns = new Map<string, Promise<void>>();
  const broken = new AbortController();
  const signal = AbortSignal.any([options.signal, broken.signal]);
  let pending = 0;

  async function reviveIfCrashed(target: string) {
    const node = NODES.find((name) => name === target);
    if (!node || bed.node(node).isRunning) return;
    history.crashes.push(`${node} ended by itself: ${bed.node(node).stderr.slice(-2000)}`);
    await bed.revive(node);
  }

  async function strike({ kind, target, lastsMs, pick }: Fault) {
    if (signal.aborted) return;
    if (kind.aspect === 'process') await reviveIfCrashed(target);
    const from = Date.now();
    if (await kind.strike({ bed, target, lastsMs, pick })) {
      history.struck.push({ kind: kind.name, target, lastsMs, from, to: Date.now() });
      options.onStruck(history);
    } else history.missed++;
  }

  while (history.struck.length < options.count && !signal.aborted) {
    if (history.struck.length + pending >= options.count) {
      await sleep(100);
      continue;
    }
    const fault = plan.next().value;
    await sleep(fault.gapMs);
    const key = `${fault.target} ${fault.kind.aspect}`;
    pending++;
    const turn = Promise.resolve(turns.get(key))
      .then(() => strike(fault))
      .catch((error: unknown) => broken.abort(error))
      .finally(() => pending--);
    turns.set(key, turn);
  }
  await Promise.all(turns.values());
  broken.signal.throwIfAborted();
  for (const node of NODES) await reviveIfCrashed(node);
  return history;
}
