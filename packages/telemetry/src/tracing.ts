import { ATTR, type Span, type SpanParent, type SpanRole } from '@berth/contracts';
import type { Attributes } from '@opentelemetry/api';
import { parseTraceParent } from '@opentelemetry/core';
import { RandomIdGenerator } from '@opentelemetry/sdk-trace';
import { LiveSpan, type SpanListener, storedTime } from './live-span.ts';

const ids = new RandomIdGenerator();

export interface SpanStart {
  role: SpanRole;
  projectId: string;
  parent: SpanParent | undefined;
  /** Milliseconds since the Unix epoch; now, if left out. */
  startTime?: number;
}

/** Starts spans. Parents are passed by hand: no ambient context can leak from one tenant's call to another's. */
export class Tracing {
  constructor(private readonly listeners: SpanListener[]) {}

  start(name: string, { role, projectId, parent, startTime }: SpanStart, attributes?: Attributes): LiveSpan {
    const span: Span = {
      id: ids.generateSpanId(),
      parent_id: parent?.spanId || null,
      name,
      status: 'ok',
      status_message: undefined,
      start_ms: storedTime(startTime ?? preciseNow()),
      duration_ms: 0,
      // Berth's attributes come last, so that a tenant's span cannot claim another project.
      attributes: { ...attributes, [ATTR.role]: role, [ATTR.project]: projectId },
      events: [],
    };
    return new LiveSpan(parent?.traceId || ids.generateTraceId(), span, this.listeners);
  }
}

let origin = performance.timeOrigin;

/** The wall clock with fractions of a millisecond. It follows `Date.now()` when the system's clock is set. */
export function preciseNow(): number {
  const elapsed = performance.now();
  const drift = Date.now() - (origin + elapsed);
  if (Math.abs(drift) > 20) origin += drift;
  return origin + elapsed;
}

export function endSpan(
  span: LiveSpan,
  failure?: { type: string; message?: string },
  time = preciseNow(),
): void {
  span.end(failure, time);
}

export const parentOf = ({ traceId, data }: LiveSpan): SpanParent => ({ traceId, spanId: data.id });

export function parentFromHeader(traceparent: unknown): SpanParent | undefined {
  const parsed = typeof traceparent === 'string' ? parseTraceParent(traceparent) : null;
  return parsed ? { traceId: parsed.traceId, spanId: parsed.spanId } : undefined;
}
