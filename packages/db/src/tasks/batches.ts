/** Requests and results may be megabytes each. */
const LARGEST = 32;

interface Waiting<I, R> {
  item: I;
  resolve(result: R): void;
  reject(error: unknown): void;
}

/**
 * Group commit. For each key one batch runs at a time, and whatever comes meanwhile forms the next. A
 * statement costs far more than a row, and an item that comes alone waits for nothing.
 */
export class Batches<I, R> {
  readonly #waiting = new Map<string, Waiting<I, R>[]>();

  /** `run` returns a result for each item, in their order. If it throws, it must have changed nothing. */
  constructor(private readonly run: (key: string, items: I[]) => Promise<R[]>) {}

  add(key: string, item: I): Promise<R> {
    return new Promise((resolve, reject) => {
      const waiting = this.#waiting.get(key);
      if (waiting) waiting.push({ item, resolve, reject });
      else void this.#drain(key, [{ item, resolve, reject }]);
    });
  }

  async #drain(key: string, waiting: Waiting<I, R>[]): Promise<void> {
    this.#waiting.set(key, waiting);
    while (waiting.length > 0) {
      await new Promise(setImmediate);
      await this.#settle(key, waiting.splice(0, LARGEST));
    }
    this.#waiting.delete(key);
  }

  /** After a failure each item is retried alone, so that one cannot fail the others. */
  async #settle(key: string, batch: Waiting<I, R>[]): Promise<void> {
    try {
      const results = await this.run(
        key,
        batch.map(({ item }) => item),
      );
      for (const [index, each] of batch.entries()) each.resolve(results[index] as R);
    } catch (error) {
      if (batch.length === 1) batch[0]?.reject(error);
      else await Promise.all(batch.map((each) => this.#settle(key, [each])));
    }
  }
}
