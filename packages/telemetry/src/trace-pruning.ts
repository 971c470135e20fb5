import { type Database, Prisma } from '@berth/db';
import { UNSYNCED } from './bulk-insert.ts';
import { byIndex } from './entries/search.ts';
import { HOUR_MS, MINUTE_MS } from './tallies/call-counts.ts';

const BATCH = 5000;
/** A deletion writes about as much to the database's log as it deletes, and the disk may be full. */
const BATCH_BYTES = 4_000_000;
const DAY_MS = 24 * HOUR_MS;
/** In the order of deletion: an entry is never left without its facets. */
const OF_TRACES = ['traces', 'trace_parts', 'open_spans', 'exception_groups', 'trace_facets'];
const OF_COUNTS = ['trace_counts', 'caller_counts'];
/** As long as the longest chart that reads them. */
const COUNTS_KEPT_MS = [
  [MINUTE_MS, DAY_MS],
  [HOUR_MS, 31 * DAY_MS],
] as const;

/** Deletes in batches, so that it never holds the embedded database for long. `condition` may use `owners.id`. */
async function deleteWhere(
  { pool }: Database,
  table: string,
  condition: string,
  ...values: unknown[]
): Promise<void> {
  const bytes = table === 'traces' || table === 'trace_parts' ? 'octet_length(spans)' : '0';
  for (let deleted = 1; deleted > 0;) {
    // The owners are found by hopping along the index: `projects` lacks those that have been deleted.
    const { rowCount } = await pool.query(
      `WITH RECURSIVE owners (id) AS (
         SELECT min(project_id) FROM ${table}
         UNION ALL
         SELECT (SELECT min(project_id) FROM ${table} WHERE project_id > owners.id) FROM owners WHERE owners.id IS NOT NULL
       )
       DELETE FROM ${table} WHERE ctid = ANY (ARRAY(
         SELECT place FROM (
           SELECT place, sum(bytes) OVER (ROWS UNBOUNDED PRECEDING) - bytes AS ahead FROM owners, LATERAL (
             SELECT ctid AS place, ${bytes} AS bytes FROM ${table} WHERE project_id = owners.id AND ${condition} LIMIT ${BATCH}
           ) old LIMIT ${BATCH}
         ) batch WHERE ahead < ${BATCH_BYTES}))`,
      values,
    );
    deleted = rowCount ?? 0;
  }
}

/** Deletes what is older than `before`, or than its project's own retention allows. */
export async function prune(database: Database, before: Date): Promise<void> {
  const own = `(SELECT ($2::bigint - (recording ->> 'retention_ms')::bigint) * 1000 FROM projects WHERE projects.id = owners.id)`;
  const cutoff = `greatest($1::bigint, ${own})`;
  for (const table of OF_TRACES) {
    const condition = `started_at < ${cutoff}${table === 'trace_facets' ? ` AND last <= ${cutoff}` : ''}`;
    await deleteWhere(database, table, condition, before.getTime() * 1000, Date.now());
  }
  for (const table of OF_COUNTS)
    for (const [stepMs, keptMs] of COUNTS_KEPT_MS)
      await deleteWhere(
        database,
        table,
        'step_ms = $1 AND started_at < $2',
        stepMs,
        (Date.now() - keptMs) * 1000,
      );
}

/** Deletes the traces of projects that are gone, also those written a moment after they went. */
export async function dropOrphans(database: Database): Promise<void> {
  for (const table of [...OF_TRACES, ...OF_COUNTS])
    await deleteWhere(database, table, 'NOT EXISTS (SELECT FROM projects WHERE projects.id = owners.id)');
}

/** The time up to which the oldest traces hold about so many bytes, or a batch's worth. Null if there are none. */
async function cutoffFor({ prisma }: Database, projectIds: string[], bytes: number): Promise<number | null> {
  // A little past a request's start, so that the entries of its logs go with it.
  const [row] = await byIndex<{ cutoff: number | null }>(
    prisma,
    Prisma.sql`
      SELECT coalesce(min(ends) FILTER (WHERE total >= ${bytes}::float8), max(ends))::float8 AS cutoff FROM (
        SELECT ends, sum(bytes) OVER (ORDER BY started_at) AS total FROM (
          SELECT old.* FROM unnest(${projectIds}::text[]) AS owners (id), LATERAL (
            (SELECT started_at, started_at + ceil(least(duration_ms, 1000) * 1000) AS ends,
               450 + 1.1 * (octet_length(spans) + octet_length(name)) AS bytes
             FROM traces WHERE project_id = owners.id ORDER BY started_at LIMIT ${BATCH})
            UNION ALL
            (SELECT started_at, started_at, 350 + 1.1 * octet_length(spans)
             FROM trace_parts WHERE project_id = owners.id ORDER BY started_at LIMIT ${BATCH})
          ) old ORDER BY started_at LIMIT ${BATCH}
        ) oldest
      ) summed`,
  );
  return row?.cutoff ?? null;
}

/** Deletes the oldest traces of these projects together, up to about so many bytes. False if there was nothing to delete. */
export async function dropOldest(database: Database, projectIds: string[], bytes: number): Promise<boolean> {
  const cutoff = (await cutoffFor(database, projectIds, bytes)) ?? Date.now() * 1000;
  let deleted = 0;
  for (const table of OF_TRACES.filter((name) => name !== 'open_spans')) {
    const { rowCount } = await database.pool.query(
      `DELETE FROM ${table} USING ${UNSYNCED} WHERE ctid = ANY (ARRAY(
         SELECT ctid FROM ${table} WHERE project_id = ANY ($1) AND started_at <= $2::bigint
           ${table === 'trace_facets' ? 'AND last <= $2::bigint' : ''} LIMIT ${4 * BATCH}))`,
      [projectIds, cutoff],
    );
    deleted += rowCount ?? 0;
  }
  return deleted > 0;
}
