const WINDOW = 20;
const WINDOW_MS = 10 * 60_000;
const LEAST_FAILURES = 5;
const SUCCESSES = 5;
const MOST_SUCCESSES = 1000;
const RELAPSE_WINDOW_MS = 3600_000;

export type Verdict = { failed: number; of: number } | 'recovered';

/** A server's recent calls on this gateway. Returns a verdict only when the stored health may have to change. */
export class RecentOutcomes {
  /** From the oldest failure that still counts. */
  #recent: { at: number; hasFailed: boolean }[] = [];
  #streak = 0;
  #isFailing = false;
  #needed = SUCCESSES;
  #failedAt = -Infinity;

  succeeded(): Verdict | undefined {
    if (this.#recent.length > 0) this.#add(false, Date.now());
    // Reports recovery even if this gateway saw no failure: another gateway or process may have marked the
    // server failing.
    if (++this.#streak % MOST_SUCCESSES !== this.#needed % MOST_SUCCESSES) return undefined;
    if (this.#isFailing) this.#recent = [];
    this.#isFailing = false;
    return 'recovered';
  }

  failed(now = Date.now()): Verdict | undefined {
    this.#streak = 0;
    this.#add(true, now);
    const failed = this.#recent.filter(({ hasFailed }) => hasFailed).length;
    if (failed < LEAST_FAILURES || failed * 2 < this.#recent.length) return undefined;
    // Repeats the verdict after `WINDOW_MS`, because another gateway may have marked the server recovered.
    if (this.#isFailing && now - this.#failedAt < WINDOW_MS) return undefined;
    // A server that keeps failing and recovering needs more successes each time.
    const isRelapse = !this.#isFailing && now - this.#failedAt < RELAPSE_WINDOW_MS;
    if (!this.#isFailing) this.#needed = isRelapse ? Math.min(this.#needed * 4, MOST_SUCCESSES) : SUCCESSES;
    [this.#isFailing, this.#failedAt] = [true, now];
    return { failed, of: this.#recent.length };
  }

  /** Call it if the last verdict could not be stored. The next call with the same outcome returns it again. */
  forgetVerdict(): void {
    [this.#isFailing, this.#failedAt, this.#streak] = [false, -Infinity, this.#needed - 1];
  }

  #add(hasFailed: boolean, at: number): void {
    const kept = [...this.#recent, { at, hasFailed }].slice(-WINDOW);
    const first = kept.findIndex((each) => each.hasFailed && at - each.at < WINDOW_MS);
    this.#recent = first === -1 ? [] : kept.slice(first);
  }
}
