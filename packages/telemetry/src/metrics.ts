import { Counter, Gauge, Histogram, Registry } from 'prom-client';

/** In seconds: from a warm call to a long one that is held open. */
const BUCKETS = [0.001, 0.0025, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 30, 60, 120, 300];

export interface Durations {
  observe(value: string, seconds: number): void;
}

type Reading<T> = () => T | Promise<T>;

/** Prometheus metrics. Values are read when scraped, so a call pays at most an increment. */
export class Metrics {
  readonly #registry = new Registry();
  readonly contentType = this.#registry.contentType;

  counter(name: string, help: string, read: () => number): void {
    new Counter({
      name,
      help,
      registers: [this.#registry],
      collect() {
        this.reset();
        this.inc(read());
      },
    });
  }

  /** Returns the counts, to increment. All are served from zero, so that `rate` sees the first of each. */
  countsBy<const V extends string>(
    name: string,
    help: string,
    label: string,
    values: readonly V[],
  ): Record<V, number> {
    const counts = Object.fromEntries(values.map((value) => [value, 0])) as Record<V, number>;
    new Counter({
      name,
      help,
      labelNames: [label],
      registers: [this.#registry],
      collect() {
        this.reset();
        for (const value of values) this.inc({ [label]: value }, counts[value]);
      },
    });
    return counts;
  }

  gauge(name: string, help: string, read: Reading<number>): void {
    new Gauge({
      name,
      help,
      registers: [this.#registry],
      async collect() {
        this.set(await read());
      },
    });
  }

  /** A label's value that `read` leaves out is not served. */
  gaugesBy(name: string, help: string, label: string, read: Reading<Record<string, number>>): void {
    new Gauge({
      name,
      help,
      labelNames: [label],
      registers: [this.#registry],
      async collect() {
        const readings = await read();
        this.reset();
        for (const [value, reading] of Object.entries(readings)) this.set({ [label]: value }, reading);
      },
    });
  }

  /** A value that was not declared counts as `other`, so that no caller's text becomes a label. */
  durationsBy(name: string, help: string, label: string, values: readonly string[]): Durations {
    const registers = [this.#registry];
    const histogram = new Histogram({ name, help, labelNames: [label], buckets: BUCKETS, registers });
    for (const value of values) histogram.zero({ [label]: value });
    return {
      observe: (value, seconds) =>
        histogram.observe({ [label]: values.includes(value) ? value : 'other' }, seconds),
    };
  }

  render(): Promise<string> {
    return this.#registry.metrics();
  }
}
