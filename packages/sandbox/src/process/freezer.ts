import type { RunningJail } from './jails.ts';

/** A process that uses more of a core than this between calls is working, and is left to finish. */
const WORKING_SHARE = 0.05;
/** Gateways renew a subscription twice as often as this. */
const SUBSCRIBED_MS = 60_000;

/** Freezes a process that has had nothing to do for a while: it keeps its memory, and uses no CPU. */
export class Freezer {
  isFrozen = false;
  readonly #timer: NodeJS.Timeout;
  #cpuMs = 0;
  #awakeUntil = 0;

  constructor(
    private readonly jail: RunningJail,
    private readonly afterMs: number,
    private readonly state: () => { hasCalls: boolean; cpuMs: number },
  ) {
    this.#timer = setTimeout(() => this.#consider(), afterMs);
  }

  /** Call it when a call begins or ends. A request need not wait for the thaw, because the socket buffers it. */
  noteUse(): void {
    if (this.isFrozen) void this.jail.ask('thaw');
    this.isFrozen = false;
    this.#cpuMs = this.state().cpuMs;
    this.#timer.refresh();
  }

  /** A client is subscribed to the process's notifications, so it must stay awake. */
  noteSubscription(): void {
    this.#awakeUntil = performance.now() + SUBSCRIBED_MS;
  }

  close(): void {
    clearTimeout(this.#timer);
  }

  #consider(): void {
    const { hasCalls, cpuMs } = this.state();
    const isWorking = cpuMs - this.#cpuMs > this.afterMs * WORKING_SHARE;
    if (hasCalls || isWorking || performance.now() < this.#awakeUntil) return this.noteUse();
    this.isFrozen = true;
    void this.jail.ask('freeze');
  }
}
