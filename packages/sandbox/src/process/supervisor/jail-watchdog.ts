import { statfs } from 'node:fs/promises';
import { sizeOf } from './folders.ts';
import type { JailEvent, JailSpec, JailUsage, Resource } from './messages.ts';
import type { ProcessTree } from './process-tree.ts';

const BUSY_POLL_MS = 100;
const QUIET_POLL_MS = 500;
const QUIET_AFTER_MS = 2000;
/** Measuring a folder takes at most this share of the time, however many files it has. */
const DISK_SHARE = 0.1;
/** A call does not wait for the measuring of a folder that takes longer than this. */
const QUICK_MS = 50;

/** Measures all of a jail's processes and files, and kills it when it passes a limit. The worker judges its CPU. */
export class JailWatchdog {
  readonly #usage: JailUsage = { cpuMs: 0, memoryBytes: 0, diskBytes: undefined };
  #residentPages = 0;
  #workedAt = performance.now();
  #disk = { measuredAt: -Infinity, tookMs: 0 };
  #measuringDisk: Promise<void> | undefined;
  #timer: NodeJS.Timeout;
  #hasExceeded = false;

  constructor(
    private readonly tree: ProcessTree,
    private readonly spec: Pick<JailSpec, 'measured' | 'limits'>,
    private readonly emit: (event: JailEvent) => void,
  ) {
    this.#timer = setTimeout(() => this.#poll(), BUSY_POLL_MS);
  }

  async checkNow(): Promise<void> {
    this.#checkProcesses();
    if (this.#disk.tookMs > QUICK_MS) return;
    await this.#measuringDisk;
    await this.#checkDisk();
  }

  /** Call it when the jail has ended, to report its final disk usage. */
  async finish(): Promise<void> {
    clearTimeout(this.#timer);
    await this.#measuringDisk;
    await this.#checkDisk();
  }

  #poll(): void {
    this.#checkProcesses();
    const now = performance.now();
    const { measuredAt, tookMs } = this.#disk;
    // A program can write a lot in less CPU than one tick, so measuring continues for a while after its last activity.
    const mayHaveWritten = measuredAt < this.#workedAt + QUIET_AFTER_MS;
    if (mayHaveWritten && (now - measuredAt) * DISK_SHARE > tookMs) void this.#checkDisk();
    const isQuiet = now - this.#workedAt > QUIET_AFTER_MS;
    this.#timer = setTimeout(() => this.#poll(), isQuiet ? QUIET_POLL_MS : BUSY_POLL_MS);
  }

  #checkProcesses(): void {
    const { limits } = this.spec;
    const { cpuMs, threads, residentPages } = this.tree.measure();
    if (threads > limits.threads) return this.#exceeded('threads');
    if (cpuMs === this.#usage.cpuMs && residentPages === this.#residentPages) return;
    this.#workedAt = performance.now();
    this.#residentPages = residentPages;
    let memoryBytes = this.tree.memoryBytes();
    if (memoryBytes > limits.memoryBytes) memoryBytes = this.tree.memoryBytes(true);
    this.#report({ cpuMs, memoryBytes });
    if (memoryBytes > limits.memoryBytes) this.#exceeded('memory');
  }

  #checkDisk(): Promise<void> {
    return (this.#measuringDisk ??= this.#measureDisk()
      // A network folder may be briefly unavailable. The next measurement tries again.
      .catch(() => {})
      .finally(() => (this.#measuringDisk = undefined)));
  }

  async #measureDisk(): Promise<void> {
    const { measured, limits } = this.spec;
    const startedAt = performance.now();
    const before = this.#usage.diskBytes;
    const diskBytes = await sizeOf(measured, 4 * limits.diskBytes);
    const deletedBytes = await this.tree.deletedBytes();
    this.#disk = { measuredAt: startedAt, tookMs: performance.now() - startedAt };
    if (diskBytes !== before) this.#report({ diskBytes });
    if (diskBytes + deletedBytes > limits.diskBytes) return this.#exceeded('disk');
    if (diskBytes <= (before ?? Infinity)) return;
    const { bavail, bsize } = await statfs(measured);
    if (bavail * bsize < limits.diskReserveBytes) this.#exceeded('disk_reserve');
  }

  #report(change: Partial<JailUsage>): void {
    this.emit({ type: 'usage', usage: Object.assign(this.#usage, change) });
  }

  #exceeded(resource: Resource): void {
    if (this.#hasExceeded) return;
    this.#hasExceeded = true;
    this.emit({ type: 'exceeded', resource });
    if (!this.tree.hasEnded) this.tree.kill();
  }
}
