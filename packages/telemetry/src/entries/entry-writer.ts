import type { Database } from '@berth/db';
import { isEntryRow, type PartRow, type Row } from '../trace-rows.ts';
import type { EntryRow } from './entry-rows.ts';
import { type FacetRow, facetRowsOf } from './facets.ts';

// A column goes as one string, split by the database. Array literals would escape every quote of the JSON.
const SEPARATOR = '\x1e';
// oxlint-disable-next-line no-control-regex -- PostgreSQL stores no NUL, and the separator must not occur
const UNSTORABLE = /[\0\x1e\p{Cs}]/gu;
export const plain = (text: string) => text.replace(UNSTORABLE, '\ufffd');

export type Columns<R> = Record<string, [type: string, value: (row: R) => string | number]>;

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

/** `onConflict` knows the row that is there as `old`. Text must be `plain`. */
export async function insertAll<R>(
  { pool }: Database,
  table: string,
  columns: Columns<R>,
  rows: R[],
  onConflict = 'DO NOTHING',
): Promise<void> {
  if (rows.length === 0) return;
  const definitions = Object.values(columns);
  const arrays = definitions.map((_, index) => `(string_to_array($${index + 1}, E'\\x1e'))[2:]`);
  const names = Object.keys(columns);
  const values = definitions.map(([type], index) => `${names[index]}::${type}`);
  await pool.query(
    `INSERT INTO ${table} AS old (${names.join()})
     SELECT ${values.join()} FROM unnest(${arrays.join()}) AS given (${names.join()}) ON CONFLICT ${onConflict}`,
    // Without a leading separator, one empty value would be read as no values.
    definitions.map(([, value]) => SEPARATOR + rows.map(value).join(SEPARATOR)),
  );
}

/** Safe to repeat after a failure. Facets come first, so that no entry is stored which a search would miss. */
export async function writeRows(database: Database, rows: Row[]): Promise<void> {
  const entries = rows.filter(isEntryRow);
  await insertAll(database, 'trace_facets', FACET_COLUMNS, facetRowsOf(entries, plain), WIDEN);
  await insertAll(
    database,
    'trace_parts',
    PART_COLUMNS,
    rows.filter((row) => !isEntryRow(row)),
  );
  await insertAll(database, 'traces', ENTRY_COLUMNS, entries);
}
