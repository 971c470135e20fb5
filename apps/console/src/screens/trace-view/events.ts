import type { Span, SpanEvent } from '@berth/contracts';
import { ATTR } from '@berth/contracts/attributes';
import { formatValue } from '../../display/format.ts';

/** The events of these kinds in all the spans, in the order that they happened. */
export function eventsIn(spans: Span[], ...names: string[]): SpanEvent[] {
  return spans
    .flatMap(({ events }) => events)
    .filter(({ name }) => names.includes(name))
    .sort((a, b) => a.time_ms - b.time_ms);
}

export interface Failure {
  type: string;
  message: string;
  frames: string[];
  /** The span that holds the exception, if one was thrown. */
  spanId?: string;
  /** The attempt that threw it, in a task that had several. */
  attempt?: string;
}

function failureOf({ attributes }: SpanEvent): Failure {
  const message = formatValue(attributes[ATTR.exceptionMessage]);
  const stack = formatValue(attributes[ATTR.exceptionStack]);
  // A stack starts by repeating the message, whose own lines may look like frames.
  const heading = `: ${message}`;
  const at = message ? stack.indexOf(heading) : -1;
  const lines = stack
    .slice(at === -1 ? 0 : at + heading.length)
    .split('\n')
    .slice(1);
  return {
    type: formatValue(attributes[ATTR.exceptionType]),
    message,
    frames: lines.map((line) => line.trim()).filter(Boolean),
  };
}

/** What was thrown. If nothing was, as with a refusal or a limit, why each failed request failed. */
export function failuresIn(spans: Span[]): Failure[] {
  const wasRetried = spans.some(({ attributes }) => Number(attributes[ATTR.attempt]) > 1);
  const thrown = eventsIn(spans, 'exception').map((event) => {
    const span = spans.find(({ events }) => events.includes(event));
    const attempt = wasRetried ? formatValue(span?.attributes[ATTR.attempt]) : undefined;
    return { ...failureOf(event), spanId: span?.id, attempt };
  });
  const withException = new Set(
    spans
      .filter(({ events }) => events.some(({ name }) => name === 'exception'))
      .flatMap((span) => [span.id, span.parent_id]),
  );
  const unexplained = spans
    .filter(
      ({ id, status, attributes }) =>
        status === 'error' && attributes[ATTR.role] === 'request' && !withException.has(id),
    )
    .map((span) => ({
      type: formatValue(span.attributes[ATTR.errorType]),
      message: span.status_message ?? '',
      frames: [],
    }));
  return [...thrown, ...unexplained];
}
