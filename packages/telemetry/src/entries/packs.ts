/**
 * A row and its index entries cost the database far more than the few bytes in which one routine trace differs from
 * the next. So such traces are stored many to a row, compressed. Failures, logs and tasks' entries keep rows of their
 * own, since they are searched for, or change later.
 */
import { constants, crc32, zstdCompressSync, zstdDecompressSync } from 'node:zlib';
import { SLOW_MS } from '@berth/contracts';
import { type Columns, plain } from '../bulk-insert.ts';
import type { EntryRow } from './entry-rows.ts';
import { isEntryRow, type PartRow, type Row } from './trace-rows.ts';

/** A pack's rows all began in one such period, so a search knows how far from a time to look. */
export const PERIOD_US = 600_000_000;
export const periodOf = (startedAt: number) => startedAt - (startedAt % PERIOD_US);

export const LONGEST_PACKED_SPANS = 8192;
/** Showing one trace unpacks this much. */
const MOST_ROWS = 256;
const MOST_CHARACTERS = 256 * 1024;

export function isPackable(row: Row): boolean {
  if (row.spans === '' || row.spans.length > LONGEST_PACKED_SPANS) return false;
  return (
    !isEntryRow(row) ||
    (row.status === 'ok' && row.durationMs < SLOW_MS && row.count === 1 && !row.tags.includes(' task '))
  );
}

/** What the index finds a trace's packs by. Two traces may share one. */
export const traceKeyOf = (projectId: string, traceId: string) => crc32(projectId + traceId) | 0;

/** This is a stored format: fields may only be added, at the end. */
type Header =
  | [traceId: string, spanId: string, startedAt: number]
  | [
      traceId: string,
      spanId: string,
      startedAt: number,
      durationMs: number,
      name: string,
      kind: EntryRow['kind'],
      keyId: string,
      server: string,
      version: number,
      method: string,
      caller: string,
      tool: string,
      session: string,
      tags: string,
    ];

// oxfmt-ignore
const headerOf = (row: Row): Header =>
  isEntryRow(row)
    ? [row.traceId, row.spanId, row.startedAt, row.durationMs, row.name, row.kind, row.keyId, row.server,
       row.version, row.method, row.caller, row.tool, row.session, row.tags]
    : [row.traceId, row.spanId, row.startedAt];

function rowOf(projectId: string, header: Header, spans: string): Row {
  if (header.length === 3)
    return {
      projectId,
      traceId: header[0],
      spanId: header[1],
      startedAt: header[2],
      spans,
    } satisfies PartRow;
  const [
    traceId,
    spanId,
    startedAt,
    durationMs,
    name,
    kind,
    keyId,
    server,
    version,
    method,
    caller,
    tool,
    session,
    tags,
  ] = header;
  return {
    projectId,
    traceId,
    spanId,
    startedAt,
    spans,
    name: plain(name),
    status: 'ok',
    count: 1,
    durationMs,
    kind,
    keyId,
    server: plain(server),
    version,
    method: plain(method),
    caller: plain(caller),
    tool: plain(tool),
    session,
    tags,
  };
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
  return (JSON.parse(zstdDecompressSync(headers).toString()) as Header[]).map((header, index) =>
    rowOf(projectId, header, lines[index] ?? ''),
  );
}
