import {
  ATTR,
  type Entry,
  type EntryType,
  SLOW_MS,
  type Span,
  Tag,
  type TraceKind,
  type TraceStatus,
} from '@berth/contracts';
import { causeOf } from '../exception-causes.ts';
import { awaitsTask, isRefusal } from '../outcome.ts';

/** The most logs, and exceptions, of one span that become entries. The trace keeps all. */
const MOST_EVENTS = 200;
const NAME_CHARACTERS = 300;
const BY_METHOD = new Map<string, EntryType>([
  ['tools/call', 'tool'],
  ['resources/read', 'resource'],
  ['prompts/get', 'prompt'],
]);

/** A request, which holds its spans, or something that happened in one. */
export interface EntryRow {
  projectId: string;
  traceId: string;
  spanId: string;
  /** Microseconds since the Unix epoch. */
  startedAt: number;
  spans: string;
  name: string;
  status: TraceStatus | 'running';
  count: number;
  durationMs: number;
  kind: TraceKind | 'outbound' | 'log' | 'exception';
  keyId: string;
  server: string;
  version: number;
  method: string;
  caller: string;
  tool: string;
  session: string;
  /** Each with a space before and after it. Besides those of `Tag`: `cause:<id>`, `replay_of:<trace id>`, `member` and `watching`. */
  tags: string;
}

const textOf = (value: unknown) => (typeof value === 'string' ? value : '');

export const typeOf = ({ kind, method }: Pick<EntryRow, 'kind' | 'method'>): EntryType =>
  kind === 'mcp' ? (BY_METHOD.get(method) ?? kind) : kind;

function tagsOf({ attributes, duration_ms }: Span): string {
  let tags = '';
  if (duration_ms >= SLOW_MS) tags += ' slow ';
  if (isRefusal(attributes)) tags += ' refused ';
  if (attributes[ATTR.longRunning]) tags += ' task ';
  if (attributes[ATTR.task] && !attributes[ATTR.taskStatus]) tags += ' watching ';
  if (attributes[ATTR.composedBy]) tags += ' member ';
  if (attributes[ATTR.replayOf]) tags += ` replay  replay_of:${textOf(attributes[ATTR.replayOf])} `;
  else if (attributes[ATTR.inspector]) tags += ' inspector ';
  return tags;
}

export function requestRow(traceId: string, span: Span, spans: string): EntryRow {
  const { attributes } = span;
  return {
    projectId: attributes[ATTR.project] as string,
    traceId,
    spanId: span.id,
    startedAt: Math.round(span.start_ms * 1000),
    spans,
    name: attributes[ATTR.resourceUri] ? `${span.name} ${textOf(attributes[ATTR.resourceUri])}` : span.name,
    status: awaitsTask(attributes) ? 'running' : span.status,
    count: Number(attributes[ATTR.refusals] ?? 1),
    durationMs: span.duration_ms,
    kind: (attributes[ATTR.kind] ?? 'mcp') as TraceKind,
    keyId: textOf(attributes[ATTR.keyId]),
    server: textOf(attributes[ATTR.server]),
    version: Number(attributes[ATTR.version] ?? 0),
    method: textOf(attributes[ATTR.method]),
    caller: textOf(attributes[ATTR.callerName]),
    tool: textOf(attributes[ATTR.tool] ?? attributes[ATTR.prompt]),
    session: textOf(attributes[ATTR.session]),
    tags: tagsOf(span),
  };
}

/** The entries for an outbound request, and for what was printed or thrown in a span. */
export function innerRows(traceId: string, span: Span): EntryRow[] {
  const { attributes, events } = span;
  const isOutbound = attributes[ATTR.role] === 'outbound';
  if (!isOutbound && events.length === 0) return [];
  const base = { ...requestRow(traceId, span, ''), count: 1 };
  const thrown = events.filter(({ name }) => name === 'exception').slice(0, MOST_EVENTS);
  const printed = events.filter(({ name }) => name === 'log').slice(0, MOST_EVENTS);
  const rows = [...printed, ...thrown].map((event, index): EntryRow => {
    const text = (key: string) => textOf(event.attributes[key]);
    const isLog = event.name === 'log';
    const name = isLog
      ? text(ATTR.logMessage)
      : `${text(ATTR.exceptionType)}: ${text(ATTR.exceptionMessage)}`;
    return {
      ...base,
      // Tenant code reports the time, to the millisecond. The microseconds keep the order, and the key unique.
      startedAt:
        Math.floor(Math.min(Math.max(event.time_ms, span.start_ms), span.start_ms + span.duration_ms)) *
          1000 +
        index,
      kind: isLog ? 'log' : 'exception',
      name: name.slice(0, NAME_CHARACTERS).toWellFormed(),
      method: text(ATTR.logLevel),
      status: isLog && text(ATTR.logLevel) !== 'error' ? 'ok' : 'error',
      durationMs: 0,
      tags: isLog ? '' : ` cause:${causeOf(span, event)} `,
    };
  });
  if (!isOutbound) return rows;
  const method = textOf(attributes[ATTR.httpMethod]);
  const name = `${method} ${textOf(attributes[ATTR.url])}`.slice(0, NAME_CHARACTERS).toWellFormed();
  return [{ ...base, kind: 'outbound', method, name }, ...rows];
}

export const cursorOf = ({ startedAt, spanId }: Pick<EntryRow, 'startedAt' | 'spanId'>) =>
  `${startedAt}-${spanId}`;

export const progressOf = ({ status, durationMs, startedAt }: Omit<EntryRow, 'spans'>) =>
  status === 'running'
    ? {
        status: 'ok' as const,
        running: true,
        duration_ms: Math.max(durationMs, Date.now() - startedAt / 1000),
      }
    : { status, running: false, duration_ms: durationMs };

export function entryOf(row: Omit<EntryRow, 'spans'>): Entry {
  return {
    id: cursorOf(row),
    trace_id: row.traceId,
    span_id: row.spanId,
    type: typeOf(row),
    name: row.name,
    method: row.method,
    ...progressOf(row),
    count: row.count,
    started_at: new Date(row.startedAt / 1000).toISOString(),
    server: row.server,
    version: row.version,
    tool: row.tool || null,
    caller: row.caller,
    session: row.session || null,
    tags: Tag.options.filter((tag) => row.tags.includes(` ${tag} `)),
  };
}
