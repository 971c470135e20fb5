import type { Span } from '@berth/contracts';
import { ATTR, type SpanRole } from '@berth/contracts/attributes';

const is = (span: Span, role: SpanRole) => span.attributes[ATTR.role] === role;

/** A span is stored when it ends, by the node that ran it, so a trace arrives in pieces. */
export function lacksSpans(spans: Span[]): boolean {
  const ids = new Set<string | null>(spans.map(({ id }) => id));
  const ran = new Set(
    spans
      .filter((span) => is(span, 'execute') || (is(span, 'cold_start') && span.status !== 'ok'))
      .map((span) => span.parent_id),
  );
  // A request's parent is its caller's span, which is never stored here.
  const isOrphan = (span: Span) => !is(span, 'request') && !ids.has(span.parent_id);
  return spans.some((span) => isOrphan(span) || (is(span, 'queue') && !ran.has(span.parent_id)));
}
