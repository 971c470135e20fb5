import type { WorkerdProcess } from './process.ts';

/** So that launching the next does not slow the call that took the last. */
const REPLACE_AFTER_MS = 500;

/**
 * Keeps one workerd launched, with no config, so it belongs to no tenant. Forking, bubblewrap and loading the
 * program are a fifth of a cold start.
 */
export class SpareWorkerd {
  #spare: Promise<WorkerdProcess | undefined> | undefined;
  #timer: NodeJS.Timeout | undefined;
  #isClosed = false;

  constructor(private readonly launch: () => Promise<WorkerdProcess>) {}

  /** The spare, or a new one if there is none. */
  async take(): Promise<WorkerdProcess> {
    const taken = this.#spare;
    this.#spare = undefined;
    clearTimeout(this.#timer);
    if (!this.#isClosed) this.#timer = setTimeout(() => this.#replace(), REPLACE_AFTER_MS).unref();
    const spare = await taken;
    if (spare?.isRunning) return spare;
    await spare?.discard();
    return await this.launch();
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    clearTimeout(this.#timer);
    const spare = this.#spare;
    this.#spare = undefined;
    await (await spare)?.discard();
  }

  #replace(): void {
    // The next start meets the same failure, and reports it.
    this.#spare = this.launch().catch(() => undefined);
  }
}
