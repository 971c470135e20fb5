const WINDOW = 20;
const WINDOW_MS = 10 * 60_000;
const LEAST_FAILURES = 5;
const SUCCESSES = 5;
const MOST_SUCCESSES = 1000;
const RELAPSE_WINDOW_MS = 3600_000;

export type Verdict = { failed: number; of: number } | 'recovered';

/** One gateway's view of a server's latest calls. It says when the stored state may have to change, which is seldom. */
export class RecentOutcomes {
  /** From the oldest failure that still counts. */
  #recent: { at: number; hasFailed: boolean }[] = [];
  #streak = 0;
  #isFailing = false;
  #needed = SUCCESSES;
  #failedAt = -Infinity;

  succeeded(): Verdict | undefined {
    if (this.#recent.length > 0) this.#add(false, Date.now());
    // Another gateway, or an earlier process, may have called it failing.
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
    // Another gateway may have called it recovered.
    if (this.#isFailing && now - this.#failedAt < WINDOW_MS) return undefined;
    // One that keeps going up and down has to stay up for longer each time.
    const isRelapse = !this.#isFailing && now - this.#failedAt < RELAPSE_WINDOW_MS;
    if (!this.#isFailing) this.#needed = isRelapse ? Math.min(this.#needed * 4, MOST_SUCCESSES) : SUCCESSES;
    [this.#isFailing, this.#failedAt] = [true, now];
    return { failed, of: this.#recent.length };
  }

  /** Its last verdict could not be stored, so the next call that agrees gives it again. */
  forgetVerdict(): void {
    [this.#isFailing, this.#failedAt, this.#streak] = [false, -Infinity, this.#needed - 1];
  }

  #add(hasFailed: boolean, at: number): void {
    const kept = [...this.#recent, { at, hasFailed }].slice(-WINDOW);
    const first = kept.findIndex((each) => each.hasFailed && at - each.at < WINDOW_MS);
    this.#recent = first === -1 ? [] : kept.slice(first);
  }
}
