import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { mersenne } from 'pure-rand/generator/mersenne';
import { type Kind, KINDS } from './kinds.ts';

const GAP_MS = [300, 2100] as const;
const SHORT_MS = [300, 2000] as const;
/** Longer than a link's silence (5 s), a heartbeat (8 s), a refresh's turn (8 s) and a volume's lease (10 s). */
export const LONG_MS = [11_000, 14_000] as const;
const LONG_PERCENT = 7;

export interface Fault {
  kind: Kind;
  target: string;
  /** Before it. */
  gapMs: number;
  lastsMs: number;
  /** Chooses among what is there when it strikes, such as a worker's sandboxes. */
  pick: number;
}

/** The same seed gives the same faults in the same order. */
export function* planOf(seed: number): Generator<Fault, never> {
  const generator = mersenne(seed);
  const between = (least: number, most: number) => uniformInt(generator, least, most);
  const oneOf = <T>(items: readonly T[]) => items[between(0, items.length - 1)] as T;
  const weighted = KINDS.flatMap((kind) => Array<Kind>(kind.weight).fill(kind));
  for (;;) {
    const kind = oneOf(weighted);
    const [least, most] = between(1, 100) <= LONG_PERCENT ? LONG_MS : SHORT_MS;
    yield {
      kind,
      target: oneOf(kind.targets),
      gapMs: between(...GAP_MS),
      lastsMs: kind.isInstant ? 0 : between(least, most),
      pick: between(0, 9999),
    };
  }
}
