import type { Database } from '@berth/db';
import { HOUR_MS, MINUTE_MS } from './tallies/call-counts.ts';

const BATCH = 5000;
const DAY_MS = 24 * HOUR_MS;
/** In the order of deletion: an entry is never left without its facets. */
const OF_TRACES = ['traces', 'trace_parts', 'open_spans', 'exception_groups', 'trace_facets'];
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
  for (let deleted = BATCH; deleted === BATCH;) {
    // The owners are found by hopping along the index: `projects` lacks those that have been deleted.
    const { rowCount } = await pool.query(
      `WITH RECURSIVE owners (id) AS (
         SELECT min(project_id) FROM ${table}
         UNION ALL
         SELECT (SELECT min(project_id) FROM ${table} WHERE project_id > owners.id) FROM owners WHERE owners.id IS NOT NULL
       )
       DELETE FROM ${table} WHERE ctid = ANY (ARRAY(
         SELECT old.ctid FROM owners, LATERAL (
           SELECT ctid FROM ${table} WHERE project_id = owners.id AND ${condition} LIMIT ${BATCH}
         ) old LIMIT ${BATCH}))`,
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
  for (const [stepMs, keptMs] of COUNTS_KEPT_MS)
    await deleteWhere(
      database,
      'trace_counts',
      'step_ms = $1 AND started_at < $2',
      stepMs,
      (Date.now() - keptMs) * 1000,
    );
}

/** Deletes the traces of projects that are gone, also those written a moment after they went. */
export async function dropOrphans(database: Database): Promise<void> {
  for (const table of [...OF_TRACES, 'trace_counts'])
    await deleteWhere(database, table, 'NOT EXISTS (SELECT FROM projects WHERE projects.id = owners.id)');
}
