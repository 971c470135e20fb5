import type { PGlite } from '@electric-sql/pglite';
import { FULL_DISK_SETTING } from '../full-disk.ts';
import type { SessionHooks } from './bridge.ts';
import { type Disk, MB } from './disk.ts';
import { Reclaimer } from './reclaim.ts';

const VACUUM_EVERY_MS = 10 * 60_000;
const RECLAIM_EVERY_MS = 2000;
/** Clients wait while space is reclaimed, so each run is followed by a pause this many times as long. */
const RECLAIM_PAUSE_FACTOR = 10;
/** How much log is written between checkpoints. On a full disk, it must fit in the segments that it has. */
const CHECKPOINT_BYTES = { least: 8 * MB, most: 128 * MB };
const CHECK_LOG_BYTES = 4 * MB;

const LOG_STATE = `SELECT pg_current_wal_insert_lsn() > pg_current_wal_flush_lsn() AS "isUnsynced",
  (pg_current_wal_insert_lsn() - redo_lsn)::float8 AS "sinceCheckpoint" FROM pg_control_checkpoint()`;
/** An ordinary commit, which also flushes all earlier log records. */
const SYNC_LOG = `SELECT pg_logical_emit_message(true, 'berth', '')`;

/** Does the work of PostgreSQL's background processes, which PGlite lacks, and monitors the disk. */
export class Upkeep implements SessionHooks {
  isFull = false;
  readonly #reclaimer: Reclaimer;
  #wasUsed = false;
  #logBytes = 0;
  #vacuumAt = performance.now() + VACUUM_EVERY_MS;
  #reclaimAt = 0;

  constructor(
    private readonly database: PGlite,
    private readonly disk: Disk,
    directory: string,
  ) {
    this.#reclaimer = new Reclaimer(database, disk, directory);
  }

  async beforeTransaction(): Promise<void> {
    await this.checkDisk();
    this.disk.beginTransaction();
  }

  async afterTransaction(): Promise<void> {
    this.disk.endTransaction();
    this.#wasUsed = true;
    if (this.#logBytes > CHECK_LOG_BYTES) await this.#flushLog().catch(console.error);
  }

  onLogWritten(bytes: number): void {
    this.#logBytes += bytes;
  }

  /** Call it every second, while no client has the session. */
  async tick(): Promise<void> {
    if (this.#wasUsed || this.disk.isLow) await this.#flushLog();
    if (performance.now() > this.#vacuumAt) {
      this.#vacuumAt = performance.now() + VACUUM_EVERY_MS;
      await this.database.exec('VACUUM (ANALYZE)');
      await this.database.exec('CHECKPOINT');
    }
    if (!this.disk.isLow) this.#reclaimer.forget();
    else if (performance.now() > this.#reclaimAt) await this.#reclaim();
    await this.checkDisk();
  }

  async checkDisk(): Promise<void> {
    const isFull = this.disk.check();
    if (isFull !== this.isFull) await this.database.exec(`SET ${FULL_DISK_SETTING} = ${isFull}`);
    this.isFull = isFull;
  }

  /** Checkpoints or flushes the log. An asynchronous commit would otherwise stay in memory until a synchronous one. */
  async #flushLog(): Promise<void> {
    const { rows } = await this.database.query<{ isUnsynced: boolean; sinceCheckpoint: number }>(LOG_STATE);
    const { isUnsynced = false, sinceCheckpoint = 0 } = rows[0] ?? {};
    const { least, most } = CHECKPOINT_BYTES;
    if (sinceCheckpoint > Math.max(least, Math.min(most, this.disk.bytesAboveReserve / 2)))
      await this.database.exec('CHECKPOINT');
    else if (isUnsynced) await this.database.exec(SYNC_LOG);
    this.#wasUsed = false;
    this.#logBytes = 0;
  }

  async #reclaim(): Promise<void> {
    const began = performance.now();
    await this.#reclaimer.run().catch(console.error);
    const now = performance.now();
    this.#reclaimAt = now + Math.max(RECLAIM_EVERY_MS, RECLAIM_PAUSE_FACTOR * (now - began));
  }
}
