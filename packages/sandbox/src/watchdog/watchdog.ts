import { CpuBudget } from './cpu-budget.ts';
import type { Usage, UsageMeter } from './usage.ts';

const BUSY_POLL_MS = 20;
const IDLE_POLL_MS = 250;
/** Hundreds of processes may wait all day, so one that has used no CPU for this long is looked at less often. */
const ASLEEP_AFTER_MS = 10_000;
const ASLEEP_POLL_MS = 1000;
/** Linux rounds user and system CPU to 10 ms each, so this much is added to every budget. */
const ROUNDING_MS = 20;

export interface Watched {
  meter: UsageMeter;
  /** The memory limit. */
  residentBytes: number;
  /** Whether the process has written anything since the previous check. */
  wroteOutput(): boolean;
  callsInFlight(): number;
  ping(): void;
  exceeded(resource: 'cpu' | 'memory'): void;
}

/** Measures a process from outside, and reports when it passes its CPU or memory limit. */
export class Watchdog {
  #budget: CpuBudget;
  #cpuMs: number;
  #checkedAt = performance.now();
  #workedAt = performance.now();
  #timer: NodeJS.Timeout | undefined;
  #pendingCheck: NodeJS.Immediate | undefined;
  #busy = false;
  #sawActivity = false;

  constructor(
    private readonly watched: Watched,
    cpuMs: number,
  ) {
    this.#budget = new CpuBudget(cpuMs + ROUNDING_MS);
    this.#cpuMs = watched.meter.read()?.cpuMs ?? 0;
    this.#checkAfter(IDLE_POLL_MS);
  }

  get usage(): Usage | undefined {
    return this.watched.meter.read();
  }

  get ownBytes(): number {
    return this.watched.meter.ownBytes();
  }

  /** Starts counting afresh, with another budget for each call. */
  setBudget(cpuMs: number): void {
    this.#budget = new CpuBudget(cpuMs + ROUNDING_MS);
    this.#cpuMs = this.watched.meter.read()?.cpuMs ?? this.#cpuMs;
  }

  grant(): void {
    this.#budget.grant();
    if (!this.#busy) this.#checkAfter(BUSY_POLL_MS);
  }

  noteActivity(): void {
    this.#sawActivity = true;
  }

  stop(): void {
    clearTimeout(this.#timer);
    clearImmediate(this.#pendingCheck);
    this.#busy = true;
    this.watched.meter.close();
  }

  #checkAfter(ms: number): void {
    clearTimeout(this.#timer);
    this.#busy = ms === BUSY_POLL_MS;
    this.#timer = setTimeout(() => this.#check(), ms);
  }

  /** Decides only after pending input is read. If the worker was delayed, that input holds the yields which earn more CPU. */
  #check(): void {
    const usage = this.watched.meter.read() ?? { cpuMs: this.#cpuMs, residentBytes: 0 };
    this.#pendingCheck = setImmediate(() => this.#enforce(usage));
  }

  #enforce(usage: Usage): void {
    const { watched } = this;
    const now = performance.now();
    const calls = watched.callsInFlight();
    // We cannot tell when in this interval the activity was, so the whole interval counts as responsive.
    const isResponsive = watched.wroteOutput() || this.#sawActivity;
    // `setBudget` may have read the meter since.
    const used = Math.max(0, usage.cpuMs - this.#cpuMs);
    const status = this.#budget.charge(used, now - this.#checkedAt, calls, isResponsive);
    this.#cpuMs += used;
    this.#checkedAt = now;
    this.#sawActivity = false;

    if (usage.residentBytes > watched.residentBytes) return watched.exceeded('memory');
    if (status === 'exceeded') return watched.exceeded('cpu');
    if (status === 'silent') watched.ping();
    if (used > 0) this.#workedAt = now;
    const idlePollMs = now - this.#workedAt > ASLEEP_AFTER_MS ? ASLEEP_POLL_MS : IDLE_POLL_MS;
    this.#checkAfter(calls > 0 ? BUSY_POLL_MS : idlePollMs);
  }
}
