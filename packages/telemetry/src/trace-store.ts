import {
  badCursor,
  type Page,
  type Span,
  type Trace,
  type TraceDetail,
  type TraceKind,
  type TraceQuery,
  type TraceStatus,
} from '@berth/contracts';
import type { Database, Prisma } from '@berth/db';
import { spansByRequest } from './span-tree.ts';
import { isTraceRow, type PartRow, type Row, type TraceRow } from './trace-rows.ts';

/** A caller may put any number of requests under one trace id; this many are shown together. */
const MOST_ROWS_PER_TRACE = 1000;
const PRUNE_BATCH = 5000;

// A column goes as one string, split by the database. Array literals would escape every quote of the JSON.
const SEPARATOR = '\x1e';
// oxlint-disable-next-line no-control-regex -- PostgreSQL stores no NUL, and the separator must not occur
const plain = (text: string) => text.replace(/[\0\x1e]/g, '\ufffd');

type Columns<R> = Record<string, [type: string, value: (row: R) => string | number]>;

const PART_COLUMNS: Columns<PartRow> = {
  project_id: ['text', (row) => row.projectId],
  trace_id: ['text', (row) => row.traceId],
  span_id: ['text', (row) => row.spanId],
  started_at: ['bigint', (row) => row.startedAt],
  spans: ['text', (row) => row.spans],
};
const TRACE_COLUMNS: Columns<TraceRow> = {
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
};

type Summary = Omit<Prisma.TraceGetPayload<object>, 'spans'>;

const summarise = (row: Summary): Trace => ({
  id: row.traceId,
  span_id: row.spanId,
  name: row.name,
  status: row.status as TraceStatus,
  duration_ms: row.durationMs,
  started_at: new Date(Number(row.startedAt / 1000n)).toISOString(),
  kind: row.kind as TraceKind,
  key_id: row.keyId || null,
  server: row.server,
  version: row.version,
  method: row.method,
  caller: row.caller,
});

function olderThan(cursor: string): Prisma.TraceWhereInput {
  const [, time, spanId] = /^(\d{1,18})-([0-9a-f]{16})$/.exec(cursor) ?? [];
  if (!time) throw badCursor();
  const startedAt = BigInt(time);
  return { startedAt: { lte: startedAt }, NOT: { startedAt, spanId: { gte: spanId } } };
}

function pageOfRows(projectId: string, query: TraceQuery, more: Prisma.TraceWhereInput = {}) {
  const { limit, cursor, key_id, since, ...filters } = query;
  const bounds = [
    more,
    cursor ? olderThan(cursor) : {},
    since ? { startedAt: { gte: Date.parse(since) * 1000 } } : {},
  ];
  return {
    where: { ...filters, keyId: key_id && { in: key_id }, AND: bounds, projectId },
    orderBy: [{ startedAt: 'desc' }, { spanId: 'desc' }],
    take: limit + 1,
  } satisfies Prisma.TraceFindManyArgs;
}

function cursorAfter(rows: Summary[], { limit }: TraceQuery): string | null {
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return last ? `${last.startedAt}-${last.spanId}` : null;
}

export class TraceStore {
  constructor(private readonly database: Database) {}

  /** Safe to repeat after a failure. */
  async write(rows: Row[]): Promise<void> {
    await this.#insert(
      'trace_parts',
      PART_COLUMNS,
      rows.filter((row) => !isTraceRow(row)),
    );
    await this.#insert('traces', TRACE_COLUMNS, rows.filter(isTraceRow));
  }

  /** SQL is left out unless it is asked for, since most of it belongs to another request's trace. */
  async list(projectId: string, query: TraceQuery): Promise<Page<Trace>> {
    const wantsSql = query.kind ?? query.key_id;
    const rows = await this.database.prisma.trace.findMany({
      ...pageOfRows(projectId, query, wantsSql ? {} : { kind: { not: 'sql' } }),
      omit: { spans: true },
    });
    return { data: rows.slice(0, query.limit).map(summarise), next_cursor: cursorAfter(rows, query) };
  }

  /** Requests of every kind, each with the spans below its own. */
  async listWithSpans(projectId: string, query: TraceQuery): Promise<Page<TraceDetail>> {
    const { prisma } = this.database;
    // With their own spans, which the many SQL requests of newer ones must not crowd out.
    const rows = await prisma.trace.findMany(pageOfRows(projectId, query));
    const shown = rows.slice(0, query.limit);
    const related = {
      where: {
        projectId,
        traceId: { in: shown.map(({ traceId }) => traceId) },
        spanId: { notIn: shown.map(({ spanId }) => spanId) },
      },
      select: { spans: true },
      orderBy: { startedAt: 'desc' },
      take: MOST_ROWS_PER_TRACE,
    } as const;
    const stored = [
      ...shown,
      ...(await prisma.trace.findMany(related)),
      ...(await prisma.tracePart.findMany(related)),
    ];
    const spansOf = spansByRequest(stored.flatMap((row) => JSON.parse(row.spans) as Span[]));
    return {
      data: shown.map((row) => ({ ...summarise(row), spans: spansOf(row.spanId) })),
      next_cursor: cursorAfter(rows, query),
    };
  }

  async find(projectId: string, traceId: string): Promise<TraceDetail | undefined> {
    if (!/^[0-9a-f]{32}$/.test(traceId)) return undefined;
    const query = {
      where: { projectId, traceId },
      orderBy: { startedAt: 'asc' },
      take: MOST_ROWS_PER_TRACE,
    } as const;
    const requests = await this.database.prisma.trace.findMany(query);
    if (!requests[0]) return undefined;
    const parts = await this.database.prisma.tracePart.findMany(query);
    const spans = [...requests, ...parts].flatMap((row) => JSON.parse(row.spans) as Span[]);
    return { ...summarise(requests[0]), spans: spans.sort((a, b) => a.start_ms - b.start_ms) };
  }

  /** Deletes in batches, so that it never holds the embedded database for long. */
  prune(before: Date): Promise<void> {
    return this.#delete('started_at < $1', before.getTime() * 1000);
  }

  /** Deletes the traces of projects that are gone, also those written a moment after they went. */
  dropOrphans(): Promise<void> {
    return this.#delete('$1 AND NOT EXISTS (SELECT FROM projects WHERE projects.id = owners.id)', true);
  }

  async #delete(condition: string, value: unknown): Promise<void> {
    for (const table of ['traces', 'trace_parts']) {
      for (let deleted = PRUNE_BATCH; deleted === PRUNE_BATCH;) {
        // The owners are found by hopping along the index: `projects` lacks those that have been deleted.
        const { rowCount } = await this.database.pool.query(
          `WITH RECURSIVE owners (id) AS (
             SELECT min(project_id) FROM ${table}
             UNION ALL
             SELECT (SELECT min(project_id) FROM ${table} WHERE project_id > id) FROM owners WHERE id IS NOT NULL
           )
           DELETE FROM ${table} WHERE ctid = ANY (ARRAY(
             SELECT old.ctid FROM owners, LATERAL (
               SELECT ctid FROM ${table} WHERE project_id = owners.id AND ${condition} LIMIT $2
             ) old LIMIT $2))`,
          [value, PRUNE_BATCH],
        );
        deleted = rowCount ?? 0;
      }
    }
  }

  async #insert<R>(table: string, columns: Columns<R>, rows: R[]): Promise<void> {
    if (rows.length === 0) return;
    const definitions = Object.values(columns);
    const arrays = definitions.map(
      ([type], index) => `(string_to_array($${index + 1}, E'\\x1e'))[2:]::${type}[]`,
    );
    await this.database.pool.query(
      `INSERT INTO ${table} (${Object.keys(columns).join()}) SELECT * FROM unnest(${arrays.join()}) ON CONFLICT DO NOTHING`,
      // Without a leading separator, one empty value would be read as no values.
      definitions.map(([, value]) => SEPARATOR + rows.map(value).join(SEPARATOR)),
    );
  }
}
