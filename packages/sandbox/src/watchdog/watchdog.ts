import type { OutputFile } from '../process/output-file.ts';
import type { Usage, UsageMeter } from '../process/usage.ts';
import { CpuBudget } from './cpu-budget.ts';

const BUSY_POLL_MS = 20;
const IDLE_POLL_MS = 250;
/** Hundreds of processes may wait all day, so one that has used no CPU for this long is looked at less often. */
const ASLEEP_AFTER_MS = 10_000;
const ASLEEP_POLL_MS = 1000;
/** The system counts CPU in steps of 10 ms, twice over; a call is never blamed for the rounding. */
const ROUNDING_MS = 20;

export interface Watched {
  meter: UsageMeter;
  output: Pick<OutputFile, 'grew'>;
  residentBytes: number;
  callsInFlight(): number;
  ping(): void;
  exceeded(resource: 'cpu' | 'memory'): void;
}

/** workerd enforces no limits, so this measures its process from outside. */
export class Watchdog {
  #budget: CpuBudget;
  #cpuMs: number;
  #checkedAt = performance.now();
  #workedAt = performance.now();
  #timer: NodeJS.Timeout | undefined;
  #verdict: NodeJS.Immediate | undefined;
  #busy = false;
  #heard = false;

  constructor(
    private readonly watched: Watched,
    cpuMs: number,
  ) {
    this.#budget = new CpuBudget(cpuMs + ROUNDING_MS);
    this.#cpuMs = watched.meter.read()?.cpuMs ?? 0;
    this.#checkIn(IDLE_POLL_MS);
  }

  get usage(): Usage | undefined {
    return this.watched.meter.read();
  }

  get ownBytes(): number {
    return this.watched.meter.ownBytes();
  }

  /** Forgives what has been used, and holds later calls to another budget. */
  setBudget(cpuMs: number): void {
    this.#budget = new CpuBudget(cpuMs + ROUNDING_MS);
    this.#cpuMs = this.watched.meter.read()?.cpuMs ?? this.#cpuMs;
  }

  grant(): void {
    this.#budget.grant();
    if (!this.#busy) this.#checkIn(BUSY_POLL_MS);
  }

  signOfLife(): void {
    this.#heard = true;
  }

  stop(): void {
    clearTimeout(this.#timer);
    clearImmediate(this.#verdict);
    this.#busy = true;
    this.watched.meter.close();
  }

  #checkIn(ms: number): void {
    clearTimeout(this.#timer);
    this.#busy = ms === BUSY_POLL_MS;
    this.#timer = setTimeout(() => this.#check(), ms);
  }

  /** The verdict waits for the link to be read: after we were held up, the yields that earned this CPU are in it. */
  #check(): void {
    const usage = this.watched.meter.read() ?? { cpuMs: this.#cpuMs, residentBytes: 0 };
    this.#verdict = setImmediate(() => this.#judge(usage));
  }

  #judge(usage: Usage): void {
    const { watched } = this;
    const now = performance.now();
    const calls = watched.callsInFlight();
    // We cannot tell when in this interval the sign came, so none of the interval counts as silence.
    const alive = watched.output.grew() || this.#heard;
    // `setBudget` may have read the meter since.
    const used = Math.max(0, usage.cpuMs - this.#cpuMs);
    const verdict = this.#budget.charge(used, now - this.#checkedAt, calls, alive);
    this.#cpuMs += used;
    this.#checkedAt = now;
    this.#heard = false;

    if (usage.residentBytes > watched.residentBytes) return watched.exceeded('memory');
    if (verdict === 'exceeded') return watched.exceeded('cpu');
    if (verdict === 'silent') watched.ping();
    if (used > 0) this.#workedAt = now;
    const idlePollMs = now - this.#workedAt > ASLEEP_AFTER_MS ? ASLEEP_POLL_MS : IDLE_POLL_MS;
    this.#checkIn(calls > 0 ? BUSY_POLL_MS : idlePollMs);
  }
}
