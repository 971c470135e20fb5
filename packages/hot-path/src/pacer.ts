const LONGEST_GAP_MS = 8;
/** Smaller batches come by chance, and say nothing of the next. */
const SMALLEST_PACED = 4;
const LARGEST_AWAITED = 24;

/**
 * Decides when a batch leaves for another process. Waking one costs more than serving a call, so after a
 * large batch the next waits until it is as large, for at most 8 ms after that one. Light traffic never waits.
 */
export class Pacer {
  #awaited = 0;
  #sentAt = 0;
  #timer: NodeJS.Timeout | undefined;
  #isDue = false;

  /** `send` returns how many it sent. */
  constructor(private readonly send: () => number) {}

  /** So many could leave now. They go no sooner than the end of this turn of the event loop. */
  offer(waiting: number): void {
    if (this.#isDue) return;
    if (waiting < this.#awaited) {
      if (this.#timer) return;
      const waitMs = this.#sentAt + LONGEST_GAP_MS - performance.now();
      if (waitMs > 0) return void (this.#timer = setTimeout(this.#go, Math.ceil(waitMs)));
    }
    clearTimeout(this.#timer);
    this.#isDue = true;
    setImmediate(this.#go);
  }

  readonly #go = (): void => {
    this.#timer = undefined;
    this.#isDue = false;
    const sent = this.send();
    this.#awaited = sent < SMALLEST_PACED ? 0 : Math.min(sent, LARGEST_AWAITED);
    this.#sentAt = performance.now();
  };
}
