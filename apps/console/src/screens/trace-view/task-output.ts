import type { Span } from '@berth/contracts';
import { ATTR } from '@berth/contracts/attributes';
import { formatValue } from '../../display/format.ts';

/** The latest of a request's own spans that passes a test. */
const latestChild = (requestId: string, spans: Span[], test: (attributes: Span['attributes']) => boolean) =>
  spans
    .filter(({ parent_id, attributes }) => parent_id === requestId && test(attributes))
    .sort((a, b) => a.start_ms - b.start_ms)
    .at(-1);

/** What the latest run of a request's task gave. The request itself may have ended with only a handle. */
export function taskOutputOf(request: Span, spans: Span[]): { attempt: string; output: string } | undefined {
  const latest = latestChild(request.id, spans, (each) => each[ATTR.role] === 'execute');
  const { [ATTR.attempt]: attempt, [ATTR.output]: output } = latest?.attributes ?? {};
  if (output === undefined || output === request.attributes[ATTR.output]) return undefined;
  return { attempt: formatValue(attempt), output: formatValue(output) };
}

/** The task of a request. A server's own span could name any, so those do not count. */
export function taskIdOf(requestId: string, spans: Span[]): string {
  const own = spans.find(({ id }) => id === requestId)?.attributes[ATTR.task];
  if (own !== undefined) return formatValue(own);
  const latest = latestChild(requestId, spans, (each) => each[ATTR.role] !== 'custom' && ATTR.task in each);
  return formatValue(latest?.attributes[ATTR.task]);
}
