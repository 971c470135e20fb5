import type { Span } from '@berth/contracts';
import { clamp } from '@mantine/hooks';
import type { TimeRange } from './layout.ts';

/** In milliseconds from the start of the trace. */
export interface Stretch {
  from: number;
  to: number;
}

const SHORTEST_WAIT_MS = 1000;
/** How many times longer than all that stays unfolded a wait must be. */
const WAIT_RATIO = 2;
const MOST_FOLDS = 40;
/** Of the whole axis: what one fold takes, and what all of them may. */
const FOLD_SHARE = 0.1;
const ALL_FOLDS_SHARE = 0.4;
const SHORTEST_VIEW_MS = 0.05;

const lengthOf = ({ from, to }: Stretch) => to - from;

export const stretchOf = ({ start_ms, duration_ms }: Span, { start, length }: TimeRange): Stretch => ({
  from: clamp(start_ms - start, 0, length),
  to: clamp(start_ms - start + duration_ms, 0, length),
});

/** The stretches in which no span starts or ends, and that would leave the rest too little room. In order. */
export function longWaitsIn(spans: Span[], range: TimeRange): Stretch[] {
  const edges = spans.map((span) => stretchOf(span, range)).flatMap(({ from, to }) => [from, to]);
  const moments = [...new Set(edges)].sort((a, b) => a - b);
  const gaps = moments
    .slice(1)
    .map((to, index) => ({ from: moments[index] ?? to, to }))
    .sort((a, b) => lengthOf(b) - lengthOf(a));
  let [rest, count] = [range.length, 0];
  for (const [index, gap] of gaps.slice(0, MOST_FOLDS).entries()) {
    rest -= lengthOf(gap);
    if (rest >= SHORTEST_VIEW_MS && lengthOf(gap) >= Math.max(SHORTEST_WAIT_MS, rest * WAIT_RATIO))
      count = index + 1;
  }
  return gaps.slice(0, count).sort((a, b) => a.from - b.from);
}

/** Where the scale changes: as a time, and as a share of the whole axis. */
type Knot = Record<'time' | 'place', number>;

/** Turns a time into a place, or the reverse. */
function convert(knots: Knot[], value: number, from: keyof Knot, to: keyof Knot): number {
  const before = knots.findLast((knot) => knot[from] <= value);
  const after = knots.find((knot) => knot[from] > value);
  if (!before || !after) return before?.[to] ?? 0;
  return before[to] + ((value - before[from]) / (after[from] - before[from])) * (after[to] - before[to]);
}

/** Places times across the timeline. Each fold gets the same narrow room, and `view` is what is zoomed to. */
export class Axis {
  readonly view: Stretch;
  readonly folds: Stretch[];
  /** How much unfolded time the timeline's width stands for. */
  readonly msAcross: number;
  readonly #knots: Knot[];
  readonly #left: number;
  readonly #width: number;

  constructor(length: number, folds: Stretch[], view: Stretch = { from: 0, to: length }) {
    const foldShare = Math.min(FOLD_SHARE, ALL_FOLDS_SHARE / folds.length);
    const unfolded = folds.reduce((rest, fold) => rest - lengthOf(fold), length);
    const msAcross = unfolded / (1 - foldShare * folds.length);
    let last = { time: 0, place: 0 };
    this.#knots = [last];
    for (const { from, to } of folds) {
      const place = last.place + (from - last.time) / msAcross;
      last = { time: to, place: place + foldShare };
      this.#knots.push({ time: from, place }, last);
    }
    this.#knots.push({ time: length, place: Math.max(1, last.place) });
    this.#left = this.#placeOf(view.from);
    this.#width = this.#placeOf(view.to) - this.#left || 1;
    this.view = view;
    this.folds = folds;
    this.msAcross = msAcross * this.#width;
  }

  /** From 0 to 1 for a time that is in view. */
  shareOf(time: number): number {
    return (this.#placeOf(time) - this.#left) / this.#width;
  }

  /** The part of a stretch that is in view, if any is. */
  barOf({ from, to }: Stretch): { left: number; width: number } | undefined {
    if (to < this.view.from || from > this.view.to) return undefined;
    const left = clamp(this.shareOf(from), 0, 1);
    return { left, width: clamp(this.shareOf(to), 0, 1) - left };
  }

  /** The view between two shares of this one, moved to lie inside the trace. Undefined if that is all of it. */
  viewBetween(left: number, right: number): Stretch | undefined {
    const width = (right - left) * this.#width;
    if (width > 0.999) return undefined;
    const start = clamp(this.#left + left * this.#width, 0, 1 - width);
    const timeAt = (place: number) => convert(this.#knots, place, 'place', 'time');
    const view = { from: timeAt(start), to: timeAt(start + width) };
    return lengthOf(view) < SHORTEST_VIEW_MS ? this.view : view;
  }

  #placeOf(time: number): number {
    return convert(this.#knots, time, 'time', 'place');
  }
}
