import type { Figures } from '@berth/contracts';

/** Stored counts depend on these two, and so does the migration that first filled them. */
const SMALLEST_MS = 0.25;
const BINS_PER_DOUBLING = 4;

export type Counts = Pick<Histogram, 'calls' | 'errors' | 'refused' | 'bins'>;

/**
 * Calls by their duration, in bins that each span 19%. Those of any periods and servers can be added up.
 * Charts read these and not traces, because they also add up across nodes, and outlive sampling and pruning.
 */
export class Histogram {
  calls = 0;
  errors = 0;
  /** Also counted in `errors`. Refusals are in no bin: a flood of them would make every percentile look fast. */
  refused = 0;
  readonly bins: number[] = [];

  count(ms: number, isError: boolean): void {
    const bin = Math.floor(Math.log2(Math.max(1, ms / SMALLEST_MS)) * BINS_PER_DOUBLING);
    while (this.bins.length <= bin) this.bins.push(0);
    (this.bins[bin] as number)++;
    this.calls++;
    if (isError) this.errors++;
  }

  countRefusal(): void {
    this.calls++;
    this.errors++;
    this.refused++;
  }

  add({ calls, errors, refused, bins }: Counts): this {
    this.calls += calls;
    this.errors += errors;
    this.refused += refused;
    for (const [bin, count] of bins.entries()) this.bins[bin] = (this.bins[bin] ?? 0) + count;
    return this;
  }

  get figures(): Figures {
    const { calls, errors, refused } = this;
    return {
      calls,
      errors,
      refused,
      p50: this.#quantile(0.5),
      p95: this.#quantile(0.95),
      p99: this.#quantile(0.99),
    };
  }

  #quantile(share: number): number | null {
    const timed = this.calls - this.refused;
    let below = 0;
    const bin = this.bins.findIndex((count) => (below += count) >= share * timed);
    return timed === 0 ? null : Number((SMALLEST_MS * 2 ** ((bin + 0.5) / BINS_PER_DOUBLING)).toPrecision(3));
  }
}

export function histogramAt<K>(histograms: Map<K, Histogram>, key: K): Histogram {
  let histogram = histograms.get(key);
  if (!histogram) histograms.set(key, (histogram = new Histogram()));
  return histogram;
}
