import type { Database } from '@berth/db';
import { type Columns, insertAll, storable } from '../bulk-insert.ts';
import type { EntryRow } from './entry-rows.ts';
import { type FacetRow, facetRowsOf } from './facets.ts';
import { isPackable, PACK_COLUMNS, packGroupsOf, packsOf } from './packs.ts';
import { isEntryRow, type PartRow, type Row } from './trace-rows.ts';

/** Fewer rows than this are stored unpacked. `late-packing.ts` packs them when their period is over. */
const FEWEST_PACKED = 8;

const PART_COLUMNS: Columns<PartRow> = {
  project_id: ['text', (row) => row.projectId],
  trace_id: ['text', (row) => row.traceId],
  span_id: ['text', (row) => row.spanId],
  started_at: ['bigint', (row) => row.startedAt],
  spans: ['text', (row) => row.spans],
  may_pack: ['bool', (row) => String(isPackable(row))],
};
const ENTRY_COLUMNS: Columns<EntryRow> = {
  ...PART_COLUMNS,
  name: ['text', (row) => storable(row.name)],
  status: ['text', (row) => row.status],
  duration_ms: ['float8', (row) => row.durationMs],
  kind: ['text', (row) => row.kind],
  key_id: ['text', (row) => row.keyId],
  server: ['text', (row) => storable(row.server)],
  version: ['int', (row) => row.version],
  method: ['text', (row) => storable(row.method)],
  caller: ['text', (row) => storable(row.caller)],
  tool: ['text', (row) => storable(row.tool)],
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
  await insertAll(database, 'trace_facets', FACET_COLUMNS, facetRowsOf(rows.filter(isEntryRow)), WIDEN);
  const { routine = [], apart = [] } = Object.groupBy(rows, (row) => (isPackable(row) ? 'routine' : 'apart'));
  const { many = [], few = [] } = Object.groupBy(packGroupsOf(routine), ({ length }) =>
    length >= FEWEST_PACKED ? 'many' : 'few',
  );
  const unpacked = apart.concat(few.flat());
  const parts = unpacked.filter((row) => !isEntryRow(row));
  await insertAll(database, 'trace_parts', PART_COLUMNS, parts);
  const { running = [], ended = [] } = Object.groupBy(unpacked.filter(isEntryRow), ({ status }) =>
    status === 'running' ? status : 'ended',
  );
  await insertAll(database, 'traces', ENTRY_COLUMNS, ended, revising && ON_CONFLICT[revising]);
  await insertAll(database, 'traces', ENTRY_COLUMNS, running, ON_CONFLICT.request);
  // Last, because only packs are duplicated when a failed batch is retried.
  await insertAll(database, 'trace_packs', PACK_COLUMNS, many.flatMap(packsOf));
}
