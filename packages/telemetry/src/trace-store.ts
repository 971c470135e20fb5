import type {
  EntryPage,
  EntryQuery,
  Page,
  Span,
  Trace,
  TraceDetail,
  TraceKind,
  TraceQuery,
} from '@berth/contracts';
import type { Database } from '@berth/db';
import { entryOf, progressOf, requestRow } from './entries/entry-rows.ts';
import { writeRows } from './entries/entry-writer.ts';
import { search } from './entries/search.ts';
import type { Found } from './entries/search-rounds.ts';
import type { Row } from './entries/trace-rows.ts';
import { packOldRows } from './late-packing.ts';
import { type RecordedCall, recordedCalls, recordedInputs } from './recorded-calls.ts';
import { isRequest } from './span-groups.ts';
import { spansByRequest } from './span-tree.ts';
import { howManyFit, REQUESTS, storedSpans } from './stored-spans.ts';
import { latestRunOf, outcomeRows, type TaskOutcome, withOutcomes } from './task-outcomes.ts';
import { dropOldest, dropOrphans, prune } from './trace-pruning.ts';

/** How many entries one search of the console's may read. */
const MOST_ENTRIES_READ = 10_000;

const summarise = (row: Found): Trace => ({
  id: row.traceId,
  span_id: row.spanId,
  name: row.name,
  ...progressOf(row),
  started_at: new Date(row.startedAt / 1000).toISOString(),
  kind: row.kind as TraceKind,
  key_id: row.keyId || null,
  server: row.server,
  version: row.version,
  method: row.method,
  caller: row.caller,
});

export class TraceStore {
  constructor(private readonly database: Database) {}

  write(rows: Row[]): Promise<void> {
    return writeRows(this.database, rows);
  }

  /** Safe to repeat. */
  writeOutcomes(outcomes: TaskOutcome[]): Promise<void> {
    return writeRows(this.database, outcomes.flatMap(outcomeRows), 'outcome');
  }

  async entries(projectId: string, query: EntryQuery): Promise<EntryPage> {
    const { rows, next, reached } = await search(this.database.prisma, projectId, query, MOST_ENTRIES_READ);
    const searched_to = reached === undefined ? null : new Date(reached / 1000).toISOString();
    return { data: rows.map(entryOf), next_cursor: next, searched_to };
  }

  /** SQL is left out unless it is asked for, since most of it belongs to another request's trace. */
  async list(projectId: string, query: TraceQuery): Promise<Page<Trace>> {
    const kinds: TraceKind[] = query.key_id ? REQUESTS : ['mcp', 'function'];
    const { rows, next } = await this.#requests(projectId, query, kinds);
    return { data: rows.map(summarise), next_cursor: next };
  }

  /** Requests of every kind, each with the spans below its own. A page of large ones is shorter. */
  async listWithSpans(projectId: string, query: TraceQuery): Promise<Page<TraceDetail>> {
    const { prisma } = this.database;
    const whole = await this.#requests(projectId, query, REQUESTS);
    const limit = await howManyFit(prisma, projectId, whole.rows);
    const { rows, next } =
      limit < whole.rows.length ? await this.#requests(projectId, { ...query, limit }, REQUESTS) : whole;
    const stored = await storedSpans(prisma, projectId, rows);
    const spansOf = spansByRequest(withOutcomes(stored));
    return {
      data: rows.map((row) => ({ ...summarise(row), spans: spansOf(row.spanId) })),
      next_cursor: next,
    };
  }

  /** `open` holds copies of unfinished spans. A stored span replaces its copy. */
  async find(projectId: string, traceId: string, open: Span[] = []): Promise<TraceDetail | undefined> {
    if (!/^[0-9a-f]{32}$/.test(traceId)) return undefined;
    const stored = await storedSpans(this.database.prisma, projectId, [{ traceId, spanId: '' }]);
    const spans = withOutcomes([...open, ...stored]).sort((a, b) => a.start_ms - b.start_ms);
    const first = spans.find(isRequest);
    return first && { ...summarise(requestRow(traceId, latestRunOf(first, spans), '')), spans };
  }

  /** Newest first. */
  async toolCalls(projectId: string, query: EntryQuery): Promise<RecordedCall[]> {
    const { prisma } = this.database;
    const { rows } = await search(prisma, projectId, { ...query, type: 'tool' }, MOST_ENTRIES_READ);
    return await recordedCalls(prisma, projectId, rows);
  }

  inputsOf(projectId: string, calls: RecordedCall[]): Promise<string[]> {
    return recordedInputs(this.database.prisma, projectId, calls);
  }

  /** False if there may be more to pack. */
  pack(now = new Date()): Promise<boolean> {
    return packOldRows(this.database, now);
  }

  prune(before: Date): Promise<void> {
    return prune(this.database, before);
  }

  dropOldest(projectIds: string[], bytes: number): Promise<boolean> {
    return dropOldest(this.database, projectIds, bytes);
  }

  dropOrphans(): Promise<void> {
    return dropOrphans(this.database);
  }

  #requests(projectId: string, { kind, ...query }: TraceQuery, otherwise: TraceKind[]) {
    return search(this.database.prisma, projectId, { ...query, kinds: kind ? [kind] : otherwise }, Infinity);
  }
}
