import { type Database, Prisma } from '@berth/db';
import { UNSYNCED } from './bulk-insert.ts';
import { type Pack, PACK_COLUMNS, PERIOD_US, type StoredPack, unpack } from './entries/packs.ts';
import { queryByIndex } from './entries/search-rounds.ts';
import { HOUR_MS, MINUTE_MS } from './tallies/call-counts.ts';

const BATCH = 5000;
/** A deletion writes about as much to the database's log as it deletes, and the disk may be full. */
const BATCH_BYTES = 4_000_000;
const DAY_MS = 24 * HOUR_MS;
/** In the order of deletion: an entry is never left without its facets. */
const OF_TRACES = ['traces', 'trace_parts', 'trace_packs', 'open_spans', 'exception_groups', 'trace_facets'];
const WITH_SPANS = ['traces', 'trace_parts', 'trace_packs'];
const OF_COUNTS = ['trace_counts', 'caller_counts'];
/** As long as the longest chart that reads them. */
const COUNTS_KEPT_MS = [
  [MINUTE_MS, DAY_MS],
  [HOUR_MS, 31 * DAY_MS],
] as const;

/** Lists a table's project ids by skipping through its index. `projects` would miss deleted projects. */
const withOwnersOf = (table: string) => `WITH RECURSIVE owners (id) AS (
  SELECT min(project_id) FROM ${table}
  UNION ALL
  SELECT (SELECT min(project_id) FROM ${table} WHERE project_id > owners.id) FROM owners WHERE owners.id IS NOT NULL
)`;

const TRIMMED = Object.entries(PACK_COLUMNS).filter(
  ([name]) => !['project_id', 'started_at', 'id'].includes(name),
);

/** Takes the rows before `cutoff` out of the packs that also have later ones. `owners` is a WITH clause. */
async function trimPacks(
  { pool }: Database,
  owners: string,
  cutoff: string,
  ...values: unknown[]
): Promise<number> {
  const { rows } = await pool.query<{ key: [string, number, string, number]; cutoff: number }>(
    `${owners} SELECT json_build_array(owners.id, started_at, pack.id, first) AS key, cutoff::float8
     FROM owners, LATERAL (SELECT ${cutoff} AS cutoff) own, LATERAL (
       SELECT started_at, id, first FROM trace_packs
       WHERE project_id = owners.id AND started_at >= cutoff AND started_at < cutoff + ${PERIOD_US} AND first < cutoff OFFSET 0
     ) pack`,
    values,
  );
  // With `first`, so that of two nodes that trim at once, neither puts back what the other took out.
  const isThisPack = 'project_id = $1 AND started_at = $2 AND id = $3 AND first = $4';
  for (const { key, cutoff: from } of rows) {
    const [stored] = (
      await pool.query<StoredPack>(`SELECT headers, spans FROM trace_packs WHERE ${isThisPack}`, key)
    ).rows;
    if (!stored) continue;
    const rest = unpack(key[0], stored).filter(({ startedAt }) => startedAt >= from) as Pack;
    const changes = TRIMMED.map(([name, [type]], index) => `${name} = $${index + 5}::text::${type}`);
    await pool.query(`UPDATE trace_packs SET ${changes.join()} WHERE ${isThisPack}`, [
      ...key,
      ...TRIMMED.map(([, [, value]]) => value(rest)),
    ]);
  }
  return rows.length;
}

/** Deletes in batches, so that it never holds the embedded database for long. `condition` may use `owners.id`. */
async function deleteWhere(
  { pool }: Database,
  table: string,
  condition: string,
  ...values: unknown[]
): Promise<void> {
  const bytes = WITH_SPANS.includes(table) ? 'octet_length(spans)' : '0';
  for (let deleted = 1; deleted > 0;) {
    const { rowCount } = await pool.query(
      `${withOwnersOf(table)}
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
  const times = [before.getTime() * 1000, Date.now()];
  await trimPacks(database, withOwnersOf('trace_packs'), cutoff, ...times);
  for (const table of OF_TRACES) {
    const condition = `started_at < ${cutoff}${table === 'trace_facets' ? ` AND last <= ${cutoff}` : ''}`;
    await deleteWhere(database, table, condition, ...times);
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
  const [row] = await queryByIndex<{ cutoff: number | null }>(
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
            UNION ALL
            (SELECT started_at, started_at, 400 + 50 * count + 1.1 * (octet_length(headers) + octet_length(spans))
             FROM trace_packs WHERE project_id = owners.id ORDER BY started_at LIMIT ${BATCH})
          ) old ORDER BY started_at LIMIT ${BATCH}
        ) oldest
      ) summed`,
  );
  return row?.cutoff ?? null;
}

/** Deletes the oldest traces of these projects together, up to about so many bytes. False if there was nothing to delete. */
export async function dropOldest(database: Database, projectIds: string[], bytes: number): Promise<boolean> {
  const cutoff = (await cutoffFor(database, projectIds, bytes)) ?? Date.now() * 1000;
  const owners = 'WITH owners (id) AS (SELECT unnest($1::text[]))';
  let deleted = await trimPacks(database, owners, '$2::bigint + 1', projectIds, cutoff);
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
