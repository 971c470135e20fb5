import type { WorkerdProcess } from './process.ts';

/** A delay, so that launching the next spare does not slow the call that took the last one. */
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
    // A failure is ignored here: the next `take` launches again and reports it.
    this.#spare = this.launch().catch(() => undefined);
  }
}
