import { ATTR, type SpanRole } from '@berth/contracts';
import { type Attributes, SpanKind, SpanStatusCode, TraceFlags } from '@opentelemetry/api';
import { millisToHrTime } from '@opentelemetry/core';
import type { Resource } from '@opentelemetry/resources';
import type { ReadableSpan } from '@opentelemetry/sdk-trace';
import type { LiveSpan } from './live-span.ts';

const KINDS: Record<SpanRole, SpanKind> = {
  request: SpanKind.SERVER,
  queue: SpanKind.CONSUMER,
  cold_start: SpanKind.INTERNAL,
  execute: SpanKind.INTERNAL,
  outbound: SpanKind.CLIENT,
  custom: SpanKind.INTERNAL,
};
const SCOPE = { name: 'berth' };

const defined = (attributes: Record<string, unknown>) =>
  Object.fromEntries(Object.entries(attributes).filter(([, value]) => value !== undefined)) as Attributes;

/** An ended span, as OpenTelemetry's exporters take it. */
export function exportedSpan({ traceId, data }: LiveSpan, resource: Resource): ReadableSpan {
  const contextOf = (spanId: string) => ({ traceId, spanId, traceFlags: TraceFlags.SAMPLED });
  return {
    name: data.name,
    kind: KINDS[data.attributes[ATTR.role] as SpanRole],
    spanContext: () => contextOf(data.id),
    parentSpanContext: data.parent_id ? contextOf(data.parent_id) : undefined,
    startTime: millisToHrTime(data.start_ms),
    endTime: millisToHrTime(data.start_ms + data.duration_ms),
    duration: millisToHrTime(data.duration_ms),
    ended: true,
    status:
      data.status === 'ok'
        ? { code: SpanStatusCode.UNSET }
        : { code: SpanStatusCode.ERROR, message: data.status_message },
    attributes: defined(data.attributes),
    events: data.events.map(({ name, time_ms, attributes }) => ({
      name,
      time: millisToHrTime(time_ms),
      attributes: defined(attributes),
    })),
    links: [],
    resource,
    instrumentationScope: SCOPE,
    droppedAttributesCount: 0,
    droppedEventsCount: 0,
    droppedLinksCount: 0,
  };
}
