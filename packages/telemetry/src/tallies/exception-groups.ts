import { ATTR, type Span, type SpanEvent } from '@berth/contracts';
import type { Database } from '@berth/db';
import { type Columns, insertAll, storable } from '../bulk-insert.ts';
import { causeOf, originOf, STACK_CHARACTERS, textIn } from '../exception-causes.ts';

const MESSAGE_CHARACTERS = 1000;
/** Between two saves, on one node. Tenant code can make up any number of causes. */
const MOST_UNSAVED = 5000;

interface ExceptionCount {
  span: Span;
  event: SpanEvent;
  traceId: string;
  id: string;
  count: number;
  firstMs: number;
  firstVersion: number;
}

const versionOf = ({ attributes }: Span) => Number(attributes[ATTR.version] ?? 0);

const COLUMNS: Columns<ExceptionCount> = {
  project_id: ['text', ({ span }) => textIn(span, ATTR.project)],
  id: ['text', ({ id }) => id],
  server: ['text', ({ span }) => textIn(span, ATTR.server)],
  is_function: ['bool', ({ span }) => String(span.attributes[ATTR.kind] === 'function')],
  type: ['text', ({ event }) => storable(textIn(event, ATTR.exceptionType).slice(0, 200))],
  message: [
    'text',
    ({ event }) => storable(textIn(event, ATTR.exceptionMessage).slice(0, MESSAGE_CHARACTERS)),
  ],
  stack: ['text', ({ event }) => storable(textIn(event, ATTR.exceptionStack).slice(-STACK_CHARACTERS))],
  file: ['text', ({ event }) => storable(originOf(event).file)],
  line: ['int', ({ event }) => originOf(event).line],
  trace_id: ['text', ({ traceId }) => traceId],
  count: ['float8', ({ count }) => count],
  first_version: ['int', ({ firstVersion }) => firstVersion],
  last_version: ['int', ({ span }) => versionOf(span)],
  first_seen_at: ['bigint', ({ firstMs }) => Math.round(firstMs * 1000)],
  started_at: ['bigint', ({ event }) => Math.round(event.time_ms * 1000)],
};
const OF_THE_LATEST = ['message', 'stack', 'line', 'trace_id', 'last_version', 'started_at'];
const COUNT = `(project_id, id) DO UPDATE SET count = old.count + excluded.count, first_version = least(old.first_version, excluded.first_version)`;
const ADD = [COUNT, ...OF_THE_LATEST.map((column) => `${column} = excluded.${column}`)].join();

/** A run on a version that is not live is counted, and does not say where an exception was last seen. */
const isTrial = ({ attributes }: Span) => attributes[ATTR.trial] === true;

export class ExceptionGroups {
  #unsaved = new Map<string, ExceptionCount>();

  constructor(private readonly database: Database) {}

  count(traceId: string, span: Span): void {
    for (const event of span.events) {
      if (event.name !== 'exception') continue;
      const id = causeOf(span, event);
      const key = textIn(span, ATTR.project) + id + isTrial(span);
      const { count = 0, firstMs = event.time_ms, firstVersion = Infinity } = this.#unsaved.get(key) ?? {};
      if (count === 0 && this.#unsaved.size >= MOST_UNSAVED) continue;
      const latest = { span: { ...span, events: [] }, event, traceId, id };
      const first = { firstMs, firstVersion: Math.min(firstVersion, versionOf(span)) };
      this.#unsaved.set(key, { ...latest, ...first, count: count + 1 });
    }
  }

  async save(): Promise<void> {
    const saving = this.#unsaved;
    this.#unsaved = new Map();
    const sorted = [...saving].sort(([a], [b]) => (a < b ? -1 : 1));
    try {
      for (const ofTrials of [true, false]) {
        const some = sorted.filter(([, { span }]) => isTrial(span) === ofTrials);
        const rows = some.map(([, row]) => row);
        await insertAll(this.database, 'exception_groups', COLUMNS, rows, ofTrials ? COUNT : ADD);
        for (const [key] of some) saving.delete(key);
      }
    } finally {
      for (const [key, row] of saving) this.#putBack(key, row);
    }
  }

  /** An occurrence that was counted during the failed save is the later one. */
  #putBack(key: string, row: ExceptionCount): void {
    const later = this.#unsaved.get(key) ?? { ...row, count: 0 };
    const firstVersion = Math.min(row.firstVersion, later.firstVersion);
    this.#unsaved.set(key, { ...later, count: row.count + later.count, firstMs: row.firstMs, firstVersion });
  }
}
