import { Counter, Gauge, Registry } from 'prom-client';
import { Durations } from './metrics-durations.ts';

type Reading<T> = () => T | Promise<T>;

/** Prometheus metrics. Values are read when scraped, so keeping one costs a call an increment at most. */
export class Metrics {
  readonly #registry = new Registry();
  readonly #histograms: Durations[] = [];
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

  durationsBy(name: string, help: string, label: string, values: readonly string[]): Durations {
    const histogram = new Durations(name, help, label, values);
    this.#histograms.push(histogram);
    return histogram;
  }

  async render(): Promise<string> {
    return [await this.#registry.metrics(), ...this.#histograms.map((one) => one.render())].join('\n');
  }
}
