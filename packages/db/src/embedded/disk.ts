import { rmSync, statfsSync, statSync } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

export const MB = 1024 * 1024;

/** A write-ahead log segment is 16 MB, and PostgreSQL stops if it cannot create the next. */
export const SEGMENT_ROOM_BYTES = 18 * MB;
/** Filler files, deleted to free space: one if another program fills the disk, one for crash recovery on a full disk. */
const SPARE = { name: 'spare-room', bytes: 32 * MB };
const FOR_RECOVERY = { name: 'recovery-room', bytes: SEGMENT_ROOM_BYTES };
/** A transaction may write this much however full the disk is, so that signing in and deleting work. */
const SMALL_WRITE_BYTES = MB;

/** On a disk smaller than this, the reserve is at most a quarter of it. */
const SMALL_DISK_BYTES = 1024 * MB;
/** Reclaiming starts below this multiple of the reserve, so that space is freed before writes are refused. */
const LOW = 1.25;

/** The bytes to leave free on the disk that holds `directory`. */
export function reserveOn(directory: string, reserveMb: number): number {
  const { blocks, bsize } = statfsSync(directory);
  const size = blocks * bsize;
  return size < SMALL_DISK_BYTES ? Math.min(reserveMb * MB, size / 4) : reserveMb * MB;
}

/**
 * The disk of one database. With less free space than the reserve, new data is refused. With less than half of it,
 * large transactions fail too. If another program takes the rest, a filler file is deleted.
 */
export class Disk {
  /** Free space inside the database's files, which new rows will use first. */
  reusableBytes = 0;
  /** Undefined unless a client's transaction is under way. */
  #written: number | undefined;
  #isTooLow = false;

  constructor(
    private readonly directory: string,
    private readonly reserveBytes: number,
  ) {}

  get freeBytes(): number {
    const { bavail, bsize } = statfsSync(this.directory);
    return bavail * bsize;
  }

  get bytesAboveReserve(): number {
    return this.freeBytes - this.reserveBytes;
  }

  get isLow(): boolean {
    return this.freeBytes < LOW * this.reserveBytes;
  }

  check(): boolean {
    const free = this.freeBytes;
    if (free < SEGMENT_ROOM_BYTES) this.#release(SPARE);
    return free + Math.min(this.reusableBytes, this.reserveBytes / 2) < this.reserveBytes;
  }

  makeRoomToStart(): void {
    for (const file of [SPARE, FOR_RECOVERY]) if (this.freeBytes < SEGMENT_ROOM_BYTES) this.#release(file);
  }

  async writeFillerFiles(): Promise<void> {
    if (this.reserveBytes === 0) return;
    await this.#hold(FOR_RECOVERY, MB);
    await this.#hold(SPARE, Math.max(this.reserveBytes, SEGMENT_ROOM_BYTES) + SPARE.bytes);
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

  async #hold({ name, bytes }: typeof SPARE, leftFree: number): Promise<void> {
    const file = join(this.directory, name);
    if (statSync(file, { throwIfNoEntry: false })?.size === bytes || this.freeBytes < bytes + leftFree)
      return;
    await writeFile(file, Buffer.alloc(bytes)).catch(() => rm(file, { force: true }));
  }

  #release({ name }: typeof SPARE): void {
    rmSync(join(this.directory, name), { force: true });
  }
}
