import { ATTR, type Entry, type Span } from '@berth/contracts';
import type { Database, Prisma } from '@berth/db';
import { InFlight } from '@berth/hot-path';
import { type Columns, insertAll, UNSYNCED } from './bulk-insert.ts';
import { entryOf, requestRow } from './entries/entry-rows.ts';
import type { LiveSpan, SpanListener } from './live-span.ts';
import { isRequest } from './span-groups.ts';
import { preciseNow } from './tracing.ts';

const YOUNGEST_MS = 500;
/** A copy that has not been renewed for this long belongs to a dead node. */
const STALE_MS = 5000;
const MOST_SHOWN = 1000;
/** The most that one save writes. The rest waits for the next. */
const MOST_BYTES = 4 * 1024 * 1024;
/** Each rewrite leaves a dead row on the disk, so a large span is rewritten less often. */
const BYTES_A_MS = 50;

interface Copy {
  span: LiveSpan;
  json: string;
}

const COLUMNS: Columns<Copy> = {
  span_id: ['text', ({ span }) => span.data.id],
  project_id: ['text', ({ span }) => span.data.attributes[ATTR.project] as string],
  trace_id: ['text', ({ span }) => span.traceId],
  is_request: ['bool', ({ span }) => String(isRequest(span.data))],
  started_at: ['bigint', ({ span }) => Math.round(span.data.start_ms * 1000)],
  seen_at: ['float8', () => Date.now()],
  span: ['text', ({ json }) => json],
};
const RENEW = '(span_id) DO UPDATE SET span = excluded.span, seen_at = excluded.seen_at';

function asOfNow({ span: json, seenAt }: Prisma.OpenSpanGetPayload<object>): Span {
  const span = JSON.parse(json) as Span;
  if (Date.now() - seenAt < STALE_MS)
    return { ...span, running: true, duration_ms: Math.max(0, Date.now() - span.start_ms) };
  return {
    ...span,
    status: 'error',
    status_message: 'Its node went away before it ended.',
    duration_ms: Math.max(0, seenAt - span.start_ms),
    attributes: { ...span.attributes, [ATTR.errorType]: 'interrupted' },
  };
}

/** Keeps copies of the spans that have been open for a while, so that any gateway can show a call as it runs. */
export class OpenSpans implements SpanListener {
  /** `events` is the count in the stored copy, or -1 if there is none. `dueAt` is the earliest next write. */
  readonly #open = new InFlight<string, { span: LiveSpan; events: number; dueAt: number }>();
  readonly #ended: string[] = [];

  constructor(private readonly database: Database) {}

  onStart(span: LiveSpan): void {
    this.#open.set(span.data.id, { span, events: -1, dueAt: 0 });
  }

  onEnd(span: LiveSpan): void {
    const spanId = span.data.id;
    if (this.#open.get(spanId)?.events !== -1) this.#ended.push(spanId);
    this.#open.delete(spanId);
  }

  /** `store` writes the spans that have ended, which must come before their copies go. */
  async save(store: () => Promise<void>): Promise<void> {
    const { pool } = this.database;
    const [changed, unchanged]: [Copy[], string[]] = [[], []];
    let bytes = 0;
    for (const open of this.#open.values()) {
      const { span, events } = open;
      if (preciseNow() - span.data.start_ms < YOUNGEST_MS) continue;
      if (events !== span.data.events.length && bytes < MOST_BYTES && performance.now() >= open.dueAt) {
        const json = JSON.stringify(span.data);
        bytes += json.length;
        changed.push({ span, json });
        open.events = span.data.events.length;
        open.dueAt = performance.now() + json.length / BYTES_A_MS - YOUNGEST_MS;
      } else if (events !== -1) unchanged.push(span.data.id);
    }
    await insertAll(this.database, 'open_spans', COLUMNS, changed, RENEW);
    if (unchanged.length > 0)
      await pool.query(`UPDATE open_spans SET seen_at = $1 FROM ${UNSYNCED} WHERE span_id = ANY ($2)`, [
        Date.now(),
        unchanged,
      ]);
    if (this.#ended.length === 0) return;
    const ended = [...this.#ended];
    await store();
    await pool.query(`DELETE FROM open_spans USING ${UNSYNCED} WHERE span_id = ANY ($1)`, [ended]);
    this.#ended.splice(0, ended.length);
  }

  async ofTrace(projectId: string, traceId: string): Promise<Span[]> {
    return (
      await this.database.prisma.openSpan.findMany({ where: { projectId, traceId }, take: MOST_SHOWN })
    ).map(asOfNow);
  }

  /** The longest running first. With no project, those of all. */
  async requests(projectId: string | undefined, most: number): Promise<(Entry & { projectId: string })[]> {
    const rows = await this.database.prisma.openSpan.findMany({
      where: { projectId, isRequest: true, seenAt: { gt: Date.now() - STALE_MS } },
      orderBy: { startedAt: 'asc' },
      take: most,
    });
    return rows.map((row) => ({
      ...entryOf(requestRow(row.traceId, asOfNow(row), '')),
      running: true,
      projectId: row.projectId,
    }));
  }
}
