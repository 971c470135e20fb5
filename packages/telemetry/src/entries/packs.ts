/**
 * A row and its index entries cost the database far more than the few bytes in which one routine trace differs from
 * the next. So such traces are stored many to a row, compressed. Failures, logs and tasks' entries keep rows of their
 * own, since they are searched for, or change later.
 */
import { constants, crc32, zstdCompressSync, zstdDecompressSync } from 'node:zlib';
import { SLOW_MS } from '@berth/contracts';
import { type Columns, storable } from '../bulk-insert.ts';
import { isEntryRow, type Row } from './trace-rows.ts';

/** A pack's rows all began in one such period, so a search knows how far from a time to look. */
export const PERIOD_US = 600_000_000;
export const periodOf = (startedAt: number) => startedAt - (startedAt % PERIOD_US);

export const LONGEST_PACKED_SPANS = 8192;
/** Limits of one pack. Showing one trace unpacks all of it. */
const MOST_ROWS = 256;
const MOST_CHARACTERS = 256 * 1024;

export function isPackable(row: Row): boolean {
  if (row.spans === '' || row.spans.length > LONGEST_PACKED_SPANS) return false;
  return (
    !isEntryRow(row) ||
    (row.status === 'ok' && row.durationMs < SLOW_MS && row.count === 1 && !row.tags.includes(' task '))
  );
}

/** The index key of a trace's packs. Two traces may share a key. */
export const traceKeyOf = (projectId: string, traceId: string) => crc32(projectId + traceId) | 0;

/** A row's header is the list of its values for these. This is a stored format: fields may only be added, at the end. */
const PART_FIELDS = ['traceId', 'spanId', 'startedAt'] as const;
// oxfmt-ignore
const ENTRY_FIELDS = [
  ...PART_FIELDS, 'durationMs', 'name', 'kind', 'keyId', 'server', 'version', 'method', 'caller', 'tool', 'session', 'tags',
] as const;

const headerOf = (row: Row) =>
  isEntryRow(row) ? ENTRY_FIELDS.map((field) => row[field]) : PART_FIELDS.map((field) => row[field]);

function rowOf(projectId: string, header: (string | number)[], spans: string): Row {
  const isEntry = header.length > PART_FIELDS.length;
  const row: Record<string, unknown> = { projectId, spans, ...(isEntry && { status: 'ok', count: 1 }) };
  for (const [index, field] of ENTRY_FIELDS.slice(0, header.length).entries()) {
    const value = header[index];
    row[field] = typeof value === 'string' ? storable(value) : value;
  }
  return row as Row;
}

/** Rows of one project and one period, oldest first. All are entries, or all are parts. */
export type Pack = [Row, ...Row[]];

/** The rows that could share packs. */
export const packGroupsOf = (rows: Row[]): Row[][] => [
  ...Map.groupBy(rows, (row) => `${row.projectId} ${periodOf(row.startedAt)} ${isEntryRow(row)}`).values(),
];

export function packsOf(group: Row[]): Pack[] {
  const packs: Pack[] = [];
  let characters = 0;
  for (const row of group.toSorted((a, b) => a.startedAt - b.startedAt)) {
    const open = packs.at(-1);
    characters += row.spans.length;
    if (open && open.length < MOST_ROWS && characters <= MOST_CHARACTERS) open.push(row);
    else {
      packs.push([row]);
      characters = row.spans.length;
    }
  }
  return packs;
}

const FASTEST = { params: { [constants.ZSTD_c_compressionLevel]: 1 } };
const compressed = (text: string) => `\\x${zstdCompressSync(text, FASTEST).toString('hex')}`;

/** The id is random, so a batch that is written again is stored twice. Readers take each span once. */
export const PACK_COLUMNS: Columns<Pack> = {
  project_id: ['text', ([row]) => row.projectId],
  started_at: ['bigint', (pack) => (pack.at(-1) as Row).startedAt],
  id: ['text', () => crypto.randomUUID()],
  first: ['bigint', ([row]) => row.startedAt],
  count: ['int', (pack) => pack.length],
  has_entries: ['bool', ([row]) => String(isEntryRow(row))],
  characters: ['int', (pack) => pack.reduce((sum, row) => sum + row.spans.length, 0)],
  trace_keys: ['int[]', (pack) => `{${pack.map((row) => traceKeyOf(row.projectId, row.traceId)).join()}}`],
  headers: ['bytea', (pack) => compressed(JSON.stringify(pack.map(headerOf)))],
  // JSON holds no line break.
  spans: ['bytea', (pack) => compressed(pack.map((row) => row.spans).join('\n'))],
};

export interface StoredPack {
  headers: Uint8Array;
  /** Null if they were not asked for. The rows' `spans` are then empty. */
  spans: Uint8Array | null;
}

export function unpack(projectId: string, { headers, spans }: StoredPack): Row[] {
  const lines = spans ? zstdDecompressSync(spans).toString().split('\n') : [];
  return (JSON.parse(zstdDecompressSync(headers).toString()) as (string | number)[][]).map((header, index) =>
    rowOf(projectId, header, lines[index] ?? ''),
  );
}
