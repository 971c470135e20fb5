import type { Span } from '@berth/contracts';
import { isRequest } from './span-groups.ts';

/** The returned function gives a request's span and its descendants, without nested requests. */
export function spansByRequest(spans: Span[]): (spanId: string) => Span[] {
  const byId = new Map(spans.map((span) => [span.id, span]));
  const inner = spans.filter((span) => !isRequest(span));
  const children = Map.groupBy(inner, (span) => span.parent_id);
  const below = (span: Span): Span[] => [span, ...(children.get(span.id) ?? []).flatMap(below)];
  return (spanId) => {
    const request = byId.get(spanId);
    return request ? below(request) : [];
  };
}
