import { existsSync, rmSync, statfsSync } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

export const MB = 1024 * 1024;

/** Room for one more segment of the log, and as much again for tables. */
const BALLAST_BYTES = 32 * MB;
const DROP_BALLAST_BELOW = 20 * MB;
/** So much a transaction may write however full the disk is, as signing in and deleting need to. */
const SMALL_WRITE_BYTES = MB;

/**
 * The disk under one database. Below the reserve it counts as full, and new data is refused. Below half of that,
 * a transaction that grows large is stopped. If something else takes the rest, a file that we held back is freed.
 */
export class Disk {
  /** Free space inside the database's files, which new rows will use first. */
  reusableBytes = 0;
  readonly #ballast: string;
  /** Undefined unless a client's transaction is under way. */
  #written: number | undefined;
  #isTooLow = false;

  constructor(
    private readonly directory: string,
    private readonly reserveBytes: number,
  ) {
    this.#ballast = join(directory, 'spare-room');
  }

  get freeBytes(): number {
    const { bavail, bsize } = statfsSync(this.directory);
    return bavail * bsize;
  }

  get isLow(): boolean {
    return this.freeBytes < this.reserveBytes;
  }

  /** Returns whether the disk counts as full. */
  check(): boolean {
    const free = this.freeBytes;
    if (free < DROP_BALLAST_BELOW) rmSync(this.#ballast, { force: true });
    return free + Math.min(this.reusableBytes, this.reserveBytes / 2) < this.reserveBytes;
  }

  async restoreBallast(): Promise<void> {
    if (this.reserveBytes === 0 || existsSync(this.#ballast)) return;
    if (this.freeBytes < Math.max(this.reserveBytes, DROP_BALLAST_BELOW) + 2 * BALLAST_BYTES) return;
    await writeFile(this.#ballast, Buffer.alloc(BALLAST_BYTES)).catch(() =>
      rm(this.#ballast, { force: true }),
    );
  }

  beginTransaction(): void {
    this.#written = 0;
    this.#isTooLow = false;
  }

  endTransaction(): void {
    this.#written = undefined;
  }

  mayWrite(bytes: number, growsFile: () => boolean): boolean {
    if (this.#written === undefined) return true;
    this.#written += bytes;
    if (this.#written >= SMALL_WRITE_BYTES) {
      this.#written = 0;
      this.#isTooLow = this.freeBytes < this.reserveBytes / 2;
    }
    return !(this.#isTooLow && growsFile());
  }
}
