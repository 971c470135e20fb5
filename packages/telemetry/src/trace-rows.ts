import { ATTR, type Span, type TraceKind, type TraceStatus } from '@berth/contracts';
import { type HrTime, SpanStatusCode } from '@opentelemetry/api';
import type { ReadableSpan } from '@opentelemetry/sdk-trace';

export interface PartRow {
  projectId: string;
  traceId: string;
  spanId: string;
  /** Microseconds since the Unix epoch. */
  startedAt: number;
  spans: string;
}

export interface TraceRow extends PartRow {
  name: string;
  status: TraceStatus;
  durationMs: number;
  kind: TraceKind;
  keyId: string;
  server: string;
  version: number;
  method: string;
  caller: string;
}

export type Row = PartRow | TraceRow;
export const isTraceRow = (row: Row): row is TraceRow => 'name' in row;

const microseconds = ([seconds, nanoseconds]: HrTime) => seconds * 1e6 + Math.round(nanoseconds / 1e3);
const milliseconds = (time: HrTime) => microseconds(time) / 1e3;
const textOf = (value: unknown) => (typeof value === 'string' ? value : '');
const isRequest = (span: ReadableSpan) => span.attributes[ATTR.role] === 'request';

function statusOf(span: ReadableSpan): TraceStatus {
  if (span.attributes[ATTR.errorType] === 'cancelled') return 'cancelled';
  return span.status.code === SpanStatusCode.ERROR ? 'error' : 'ok';
}

function stored(span: ReadableSpan): Span {
  return {
    id: span.spanContext().spanId,
    parent_id: span.parentSpanContext?.spanId ?? null,
    name: span.name,
    status: statusOf(span),
    status_message: span.status.message,
    start_ms: milliseconds(span.startTime),
    duration_ms: milliseconds(span.duration),
    attributes: span.attributes,
    events: span.events.map(({ name, time, attributes = {} }) => ({
      name,
      time_ms: milliseconds(time),
      attributes,
    })),
  };
}

function rowOf(head: ReadableSpan, spans: ReadableSpan[]): Row {
  const { attributes } = head;
  const { traceId, spanId } = head.spanContext();
  const projectId = attributes[ATTR.project] as string;
  const startedAt = microseconds(head.startTime);
  const json = JSON.stringify(spans.map(stored));
  if (!isRequest(head)) {
    // Tenant code reports the times of its own spans, and a row from the future would never be pruned.
    return { projectId, traceId, spanId, startedAt: Math.min(startedAt, Date.now() * 1000), spans: json };
  }
  return {
    projectId,
    traceId,
    spanId,
    startedAt,
    spans: json,
    name: head.name,
    status: statusOf(head),
    durationMs: milliseconds(head.duration),
    kind: (attributes[ATTR.kind] ?? 'mcp') as TraceKind,
    keyId: textOf(attributes[ATTR.keyId]),
    server: textOf(attributes[ATTR.server]),
    version: Number(attributes[ATTR.version] ?? 0),
    method: textOf(attributes[ATTR.method]),
    caller: textOf(attributes[ATTR.callerName]),
  };
}

/**
 * Makes a row for each request, holding the spans of its trace that ended before it. Spans whose
 * request is not among these become a part, so nothing waits for a request that ends elsewhere.
 */
export function toRows(ended: ReadableSpan[]): Row[] {
  const rows: Row[] = [];
  const waiting = new Map<string, [ReadableSpan, ...ReadableSpan[]]>();
  for (const span of ended) {
    // A caller chooses its trace id, so the same one may be in use in two projects.
    const key = span.spanContext().traceId + (span.attributes[ATTR.project] as string);
    const earlier = waiting.get(key);
    if (isRequest(span)) {
      rows.push(rowOf(span, earlier ? [span, ...earlier] : [span]));
      waiting.delete(key);
    } else if (earlier) {
      earlier.push(span);
    } else {
      waiting.set(key, [span]);
    }
  }
  for (const spans of waiting.values()) rows.push(rowOf(spans[0], spans));
  return rows;
}
