import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { PGlite } from '@electric-sql/pglite';
import { type Disk, MB } from './disk.ts';

/** A rewrite needs room for the new files, for their log, and for some error in the estimate. */
const ROOM_TO_REWRITE = 2.5;

/** Tables over 1 MB, and whether they have dead rows. */
const LARGE_TABLES = `
  SELECT relid::regclass::text AS name, n_dead_tup > 0 AS "hasDead" FROM pg_stat_user_tables
  WHERE pg_total_relation_size(relid) > ${MB} ORDER BY pg_total_relation_size(relid)`;

/** From the statistics: a row has 28 bytes besides its values, pages are not quite full, and TOAST has 4 rows to a page. */
const SIZES = `
  SELECT pg_table_size(c.oid)::float8 AS bytes, pg_indexes_size(c.oid)::float8 AS "indexBytes",
    1.2 * greatest(c.reltuples, 0) * (28 + coalesce(width, 0)) + 2048 * greatest(toast.reltuples, 0) AS "liveBytes"
  FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace LEFT JOIN pg_class toast ON toast.oid = c.reltoastrelid,
    LATERAL (SELECT sum(avg_width)::float8 AS width FROM pg_stats WHERE schemaname = nspname AND tablename = c.relname) w
  WHERE c.oid = $1::regclass`;

/** Write-ahead log segments kept for reuse, apart from the next one. PostgreSQL makes more as it needs them. */
const SPARE_SEGMENTS = `SELECT name FROM pg_ls_waldir()
  WHERE name ~ '^[0-9A-F]{24}$' AND name > pg_walfile_name(pg_current_wal_insert_lsn() + ${16 * MB}) COLLATE "C"`;

interface Sizes {
  bytes: number;
  indexBytes: number;
  liveBytes: number;
}

/** Deleting rows frees no disk space by itself. This shrinks files where it can, and counts the free space left in them. */
export class Reclaimer {
  /** By table, for those that have been looked at since the disk became low. */
  readonly #reusable = new Map<string, number>();

  constructor(
    private readonly database: PGlite,
    private readonly disk: Disk,
    private readonly directory: string,
  ) {}

  async run(): Promise<void> {
    await this.database.exec('SELECT pg_stat_force_next_flush()');
    const { rows } = await this.database.query<{ name: string; hasDead: boolean }>(LARGE_TABLES);
    const known = new Map(this.#reusable);
    this.#reusable.clear();
    for (const { name, hasDead } of rows)
      this.#reusable.set(name, (hasDead ? undefined : known.get(name)) ?? (await this.#shrink(name)));
    this.disk.reusableBytes = [...this.#reusable.values()].reduce((sum, bytes) => sum + bytes, 0);
    for (const { name } of (await this.database.query<{ name: string }>(SPARE_SEGMENTS)).rows)
      await rm(join(this.directory, 'pg_wal', name));
  }

  forget(): void {
    this.#reusable.clear();
    this.disk.reusableBytes = 0;
  }

  /** Resolves to the free space that is left inside the table. */
  async #shrink(table: string): Promise<number> {
    await this.#vacuum(`VACUUM (ANALYZE) ${table}`);
    const { bytes, indexBytes, liveBytes } = (await this.database.query<Sizes>(SIZES, [table]))
      .rows[0] as Sizes;
    const neededBytes = liveBytes + (indexBytes * liveBytes) / bytes;
    if (liveBytes > bytes / 2 || ROOM_TO_REWRITE * neededBytes > this.disk.freeBytes)
      return Math.max(0, bytes - liveBytes);
    await this.#vacuum(`VACUUM FULL ${table}`);
    return 0;
  }

  /** The checkpoint lets PostgreSQL reuse the log segments that the vacuum filled. */
  async #vacuum(statement: string): Promise<void> {
    await this.database.exec(statement);
    await this.database.exec('CHECKPOINT');
  }
}
