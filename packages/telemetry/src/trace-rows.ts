import { ATTR, SLOW_MS, type Span, type TraceStatus } from '@berth/contracts';
import { type HrTime, SpanStatusCode } from '@opentelemetry/api';
import type { ReadableSpan } from '@opentelemetry/sdk-trace';
import { type EntryRow, innerRows, requestRow } from './entries/entry-rows.ts';

export interface PartRow {
  projectId: string;
  traceId: string;
  spanId: string;
  /** Microseconds since the Unix epoch. */
  startedAt: number;
  spans: string;
}

export type Row = PartRow | EntryRow;
export const isEntryRow = (row: Row): row is EntryRow => 'name' in row;
/** The other entries hold no spans. */
export const isTraceRow = (row: Row): row is EntryRow => isEntryRow(row) && row.spans !== '';

export const milliseconds = ([seconds, nanoseconds]: HrTime) =>
  (seconds * 1e6 + Math.round(nanoseconds / 1e3)) / 1e3;
export const isRequest = ({ attributes }: Pick<Span, 'attributes'>) => attributes[ATTR.role] === 'request';

function statusOf(span: ReadableSpan): TraceStatus {
  if (span.attributes[ATTR.errorType] === 'cancelled') return 'cancelled';
  return span.status.code === SpanStatusCode.ERROR ? 'error' : 'ok';
}

export function stored(span: ReadableSpan): Span {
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

/** Spans of one trace that ended together. If a request is among them, it is the first. */
export interface Group {
  traceId: string;
  spans: [Span, ...Span[]];
}

/** Spans whose request is not among these form a group of their own, so nothing waits for one that ends elsewhere. */
export function toGroups(ended: ReadableSpan[]): Group[] {
  const groups: Group[] = [];
  const waiting = new Map<string, Group>();
  for (const each of ended) {
    const [{ traceId }, span] = [each.spanContext(), stored(each)];
    // A caller chooses its trace id, so the same one may be in use in two projects.
    const key = traceId + (span.attributes[ATTR.project] as string);
    const earlier = waiting.get(key);
    if (isRequest(span)) {
      groups.push({ traceId, spans: earlier ? [span, ...earlier.spans] : [span] });
      waiting.delete(key);
    } else if (earlier) {
      earlier.spans.push(span);
    } else {
      waiting.set(key, { traceId, spans: [span] });
    }
  }
  return [...groups, ...waiting.values()];
}

const isUneventful = ({ status, duration_ms, events }: Span) =>
  status === 'ok' && duration_ms < SLOW_MS && !events.some(({ name }) => name === 'exception');

export function toRows({ traceId, spans }: Group): Row[] {
  const [head] = spans;
  if (spans.some(({ attributes }) => attributes[ATTR.unsampled]) && spans.every(isUneventful)) return [];
  const json = JSON.stringify(spans);
  const own: Row = isRequest(head)
    ? requestRow(traceId, head, json)
    : {
        projectId: head.attributes[ATTR.project] as string,
        traceId,
        spanId: head.id,
        // Tenant code reports the times of its own spans, and a row from the future would never be pruned.
        startedAt: Math.round(Math.min(head.start_ms, Date.now()) * 1000),
        spans: json,
      };
  return [own, ...spans.flatMap((span) => innerRows(traceId, span))];
}
