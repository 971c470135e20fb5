import { ATTR, type Span, type TraceStatus } from '@berth/contracts';
import { type HrTime, SpanStatusCode } from '@opentelemetry/api';
import type { ReadableSpan } from '@opentelemetry/sdk-trace';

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
