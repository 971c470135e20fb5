import pg from 'pg';
import { schemaOf, tablesIn } from './roles.ts';

/** What an undone statement may leave behind for the next vacuum. */
const SMALL_BYTES = 64 * 1024;
/** An empty table with its indexes takes about this much. */
const EMPTY_TABLE_BYTES = 64 * 1024;
/** A vacuum leaves up to a sixteenth of a table's end in place, and rows that go there do not grow it. Past this, none may. */
const CEILING = 1.125;
const ROW_OVERHEAD_BYTES = 28;
const INDEX_ENTRY_BYTES = 24;
/** A table is rewritten at so many times the size of its rows. Nearer to 1, a rewrite can make it larger. */
const WASTEFUL_RATIO = 1.5;
/** For a table that a rewrite has shown to need more, such as for its indexes: so many times what it needed then. */
const WASTEFUL_AGAIN = 1.25;

interface Table {
  id: number;
  name: string;
  bytes: number;
  indexes: number;
  columns: string[];
}

/**
 * For a query over a project's tables as `c`: a number that moves when any node deletes or replaces rows, or
 * drops a column. It is current only for statements that have run `COUNT_CHANGES_AT_ONCE`.
 */
export const CHANGES = `coalesce(sum(pg_stat_get_tuples_deleted(c.oid) + pg_stat_get_tuples_updated(c.oid)
  + (SELECT count(*) FROM pg_attribute WHERE attrelid = c.oid AND attisdropped)), 0)::float8`;
export const COUNT_CHANGES_AT_ONCE = 'SELECT pg_stat_force_next_flush()';

export interface Extent {
  bytes: number;
  /** As `CHANGES` gives it. */
  changes: number;
}

/** A statement that was not run, or was undone, because of the limit. */
export interface Excess {
  before: Extent;
  growth: number;
  onlyAdds: boolean;
}

/**
 * Makes room in a project whose tables are at their limit. Rewriting a table costs as much as storing it did,
 * and holds up other projects, so that is done only for a table that it would make much smaller.
 */
export class Room {
  /** By table: its size for each byte of its rows, after its last rewrite. */
  readonly #ratios = new Map<number, number>();
  /** `CHANGES` at the last vacuum. */
  #vacuumed = 0;
  #isMeasured = false;
  /** Even a small insert found no place. */
  #isFull = false;

  constructor(private readonly projectId: string) {}

  /** Whether a statement that may grow is worth running. If it is undone, it leaves dead rows behind. */
  admits({ bytes, changes }: Extent, onlyAdds: boolean, mostBytes: number): boolean {
    if (bytes > mostBytes * CEILING + EMPTY_TABLE_BYTES) return false;
    this.#isFull &&= bytes > mostBytes && changes === this.#vacuumed;
    return !(this.#isFull && onlyAdds);
  }

  /** Frees what is worth freeing, and resolves to whether the statement might fit now. */
  async make(client: pg.Client, { before, growth, onlyAdds }: Excess, mostBytes: number): Promise<boolean> {
    const hasDeadRows = before.changes !== this.#vacuumed;
    const leftMuch = growth > Math.min(SMALL_BYTES, mostBytes / 100);
    if (hasDeadRows || leftMuch || (!onlyAdds && growth > 0)) await this.vacuum(client);
    let mayFit = false;
    if (hasDeadRows || leftMuch || !this.#isMeasured) {
      let [size, unused] = [0, 0];
      for (const table of await this.#tables(client)) {
        const { bytes, liveBytes } = await this.#compact(client, table);
        size += bytes;
        unused += bytes - liveBytes;
      }
      this.#isMeasured = true;
      mayFit =
        (size < before.bytes && size + growth <= mostBytes) ||
        (hasDeadRows && growth <= Math.max(unused, SMALL_BYTES));
    }
    this.#isFull ||= !mayFit && onlyAdds && !leftMuch;
    return mayFit;
  }

  /** Lets new rows take the place of dead ones, and cuts those off the end of a table. It copies nothing. */
  async vacuum(client: pg.Client): Promise<void> {
    const { rows } = await client.query<Extent>(
      `SELECT ${CHANGES} AS changes FROM ${tablesIn(this.projectId)}`,
    );
    const names = (await this.#tables(client)).map(({ name }) => name);
    if (names.length > 0) await client.query(`VACUUM (INDEX_CLEANUP ON) ${names.join()}`);
    this.#vacuumed = rows[0]?.changes ?? 0;
  }

  async #compact(client: pg.Client, { id, name, bytes, indexes, columns }: Table) {
    // `pg_column_size` does not fetch a value that is stored out of line.
    const widths = columns.map(
      (column) => `coalesce(pg_column_size(${pg.escapeIdentifier(column)}), 0)::float8`,
    );
    const overhead = ROW_OVERHEAD_BYTES + indexes * INDEX_ENTRY_BYTES;
    const { rows } = await client.query<{ live: number }>(
      `SELECT coalesce(sum(${[overhead, ...widths].join(' + ')}), 0)::float8 AS live FROM ${name}`,
    );
    const liveBytes = rows[0]?.live ?? 0;
    const ratio = Math.max(WASTEFUL_RATIO, WASTEFUL_AGAIN * (this.#ratios.get(id) ?? 0));
    if (bytes <= liveBytes * ratio + EMPTY_TABLE_BYTES) return { bytes, liveBytes };
    await client.query(`VACUUM FULL ${name}`);
    const size = await sizeOf(client, id);
    // A nearly empty table says nothing of what its rows will take.
    if (liveBytes > EMPTY_TABLE_BYTES) this.#ratios.set(id, size / liveBytes);
    return { bytes: size, liveBytes };
  }

  async #tables(client: pg.Client): Promise<Table[]> {
    const { rows } = await client.query<Table>(
      `SELECT c.oid AS id, c.relname AS name, pg_total_relation_size(c.oid)::float8 AS bytes,
         (SELECT count(*)::int FROM pg_index WHERE indrelid = c.oid) AS indexes,
         array(SELECT attname::text FROM pg_attribute WHERE attrelid = c.oid AND attnum > 0 AND NOT attisdropped) AS columns
       FROM ${tablesIn(this.projectId)}`,
    );
    const schema = pg.escapeIdentifier(schemaOf(this.projectId));
    return rows.map((table) => ({ ...table, name: `${schema}.${pg.escapeIdentifier(table.name)}` }));
  }
}

async function sizeOf(client: pg.Client, id: number): Promise<number> {
  const { rows } = await client.query<{ bytes: number }>(
    'SELECT pg_total_relation_size($1::oid)::float8 AS bytes',
    [id],
  );
  return rows[0]?.bytes ?? 0;
}
