import type { Span, Trace, TraceDetail } from '@berth/contracts';
import { ATTR } from '@berth/contracts/attributes';
import { formatValue } from '../../display/format.ts';

/** The request that a span belongs to. Requests may share a trace, and the API sums up only the first. */
export function requestAround(trace: TraceDetail, from: Span | undefined): Trace {
  // Each is taken out as it is visited, so that a ring of parents ends.
  const unvisited = new Map<string | null, Span>(trace.spans.map((span) => [span.id, span]));
  // A statement is a request too, but one that a call sent is shown as part of that call.
  const isOwnRequest = ({ attributes, parent_id }: Span) =>
    attributes[ATTR.role] === 'request' && !(attributes[ATTR.kind] === 'sql' && unvisited.has(parent_id));
  let span = from;
  while (span && !isOwnRequest(span)) {
    unvisited.delete(span.id);
    span = unvisited.get(span.parent_id);
  }
  if (!span) return trace;
  const { id, name, status, duration_ms, start_ms, attributes } = span;
  const kind = attributes[ATTR.kind];
  return {
    id: trace.id,
    span_id: id,
    name,
    status,
    running: span.running ?? false,
    duration_ms,
    started_at: new Date(start_ms).toISOString(),
    kind: kind === 'function' || kind === 'sql' ? kind : 'mcp',
    key_id: formatValue(attributes[ATTR.keyId]) || null,
    server: formatValue(attributes[ATTR.server]),
    version: Number(attributes[ATTR.version] ?? 0),
    method: formatValue(attributes[ATTR.method]),
    caller: formatValue(attributes[ATTR.callerName]),
  };
}
