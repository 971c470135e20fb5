/** The share of a core that a sandbox may use between calls, for timers and garbage collection. */
const IDLE_SHARE = 0.1;
/** Collecting a full heap can cost this much at once, whatever the server's `cpu_ms`. */
const IDLE_BURST_MS = 1000;

export type CpuStatus = 'fine' | 'silent' | 'exceeded';

/**
 * Decides when a process has used more CPU than its calls may. CPU is known only per process, so there
 * are two rules. The calls in flight share the sum of their budgets; and, because that would give one
 * busy loop all of them, the process must show activity before it uses up one call's budget.
 */
export class CpuBudget {
  #credit = 0;
  #idleCredit: number;
  #cpuSinceActivity = 0;
  #granted = false;

  constructor(
    private readonly perCallMs: number,
    private readonly idleBurstMs = IDLE_BURST_MS,
  ) {
    this.#idleCredit = idleBurstMs;
  }

  /** A call has begun, or a task has yielded. */
  grant(): void {
    this.#credit += this.perCallMs;
    this.#granted = true;
  }

  /** Charges what was used since the last time. `silent` means that the process should be pinged. */
  charge(cpuMs: number, elapsedMs: number, callsInFlight: number, isResponsive: boolean): CpuStatus {
    if (callsInFlight === 0 && !this.#granted) {
      this.#credit = this.#cpuSinceActivity = 0;
      this.#idleCredit = Math.min(this.#idleCredit + elapsedMs * IDLE_SHARE, this.idleBurstMs) - cpuMs;
      return this.#idleCredit < 0 ? 'exceeded' : 'fine';
    }
    this.#granted = false;
    this.#credit -= cpuMs;
    this.#cpuSinceActivity = isResponsive ? 0 : this.#cpuSinceActivity + cpuMs;
    if (this.#credit < 0 || this.#cpuSinceActivity > this.perCallMs) return 'exceeded';
    // The unused credit of finished calls is dropped, but only after the charge, which may be for their work.
    this.#credit = Math.min(this.#credit, callsInFlight * this.perCallMs);
    return this.#cpuSinceActivity > this.perCallMs / 4 ? 'silent' : 'fine';
  }
}
