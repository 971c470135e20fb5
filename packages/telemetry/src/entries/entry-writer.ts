import type { Database } from '@berth/db';
import { type Columns, insertAll, plain } from '../bulk-insert.ts';
import type { EntryRow } from './entry-rows.ts';
import { type FacetRow, facetRowsOf } from './facets.ts';
import { isEntryRow, type PartRow, type Row } from './trace-rows.ts';

const PART_COLUMNS: Columns<PartRow> = {
  project_id: ['text', (row) => row.projectId],
  trace_id: ['text', (row) => row.traceId],
  span_id: ['text', (row) => row.spanId],
  started_at: ['bigint', (row) => row.startedAt],
  spans: ['text', (row) => row.spans],
};
const ENTRY_COLUMNS: Columns<EntryRow> = {
  ...PART_COLUMNS,
  name: ['text', (row) => plain(row.name)],
  status: ['text', (row) => row.status],
  duration_ms: ['float8', (row) => row.durationMs],
  kind: ['text', (row) => row.kind],
  key_id: ['text', (row) => row.keyId],
  server: ['text', (row) => plain(row.server)],
  version: ['int', (row) => row.version],
  method: ['text', (row) => plain(row.method)],
  caller: ['text', (row) => plain(row.caller)],
  tool: ['text', (row) => plain(row.tool)],
  session: ['text', (row) => row.session],
  tags: ['text', (row) => row.tags],
  count: ['int', (row) => row.count],
};
const FACET_COLUMNS: Columns<FacetRow> = {
  project_id: ['text', (row) => row.projectId],
  facet: ['text', (row) => row.facet],
  started_at: ['bigint', (row) => row.startedAt],
  first: ['bigint', (row) => row.first],
  last: ['bigint', (row) => row.last],
};
const WIDEN = `(project_id, facet, started_at) DO UPDATE
  SET first = least(old.first, excluded.first), last = greatest(old.last, excluded.last)
  WHERE excluded.first < old.first OR excluded.last > old.last`;

/** A request and its task's outcome reach their entry in either order, and each writes only its own part. */
const ON_CONFLICT = {
  request: '(project_id, started_at, span_id) DO UPDATE SET spans = excluded.spans',
  outcome: `(project_id, started_at, span_id) DO UPDATE
    SET status = excluded.status, duration_ms = excluded.duration_ms, tags = excluded.tags`,
  count: `(project_id, started_at, span_id) DO UPDATE
    SET name = excluded.name, count = excluded.count, spans = excluded.spans`,
};

/**
 * Safe to repeat after a failure. Facets come first, so that no entry is stored which a search would miss.
 * `revising` says what these rows change in entries that are there already.
 */
export async function writeRows(
  database: Database,
  rows: Row[],
  revising?: 'outcome' | 'count',
): Promise<void> {
  const entries = rows.filter(isEntryRow);
  await insertAll(database, 'trace_facets', FACET_COLUMNS, facetRowsOf(entries, plain), WIDEN);
  await insertAll(
    database,
    'trace_parts',
    PART_COLUMNS,
    rows.filter((row) => !isEntryRow(row)),
  );
  const { running = [], ended = [] } = Object.groupBy(entries, ({ status }) =>
    status === 'running' ? status : 'ended',
  );
  await insertAll(database, 'traces', ENTRY_COLUMNS, ended, revising && ON_CONFLICT[revising]);
  await insertAll(database, 'traces', ENTRY_COLUMNS, running, ON_CONFLICT.request);
}
