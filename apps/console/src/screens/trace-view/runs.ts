/** A task that is retried runs again in the same trace, as a request below the one before. */
import type { Span } from '@berth/contracts';
import { ATTR } from '@berth/contracts/attributes';

const isRequest = ({ attributes }: Span) => attributes[ATTR.role] === 'request';
const isRetry = (span: Span) => isRequest(span) && ATTR.retryOf in span.attributes;

/** The request that started a task. One that only watched it has no status of it. */
export const starterOf = (taskId: unknown, spans: Span[]) =>
  spans.findLast(
    (span) => isRequest(span) && span.attributes[ATTR.task] === taskId && ATTR.taskStatus in span.attributes,
  );

/** The request that ran a task again. One that was refused has no task. */
export const retryOf = (taskId: string, spans: Span[]) =>
  spans.findLast(
    (span) => isRetry(span) && span.attributes[ATTR.retryOf] === taskId && ATTR.task in span.attributes,
  );

/** The spans of the run that a request is part of: a retry's own, or all that are no retry's. */
export function spansOfRun(requestId: string, spans: Span[]): Span[] {
  const childrenOf = Map.groupBy(spans, (span) => span.parent_id);
  const runOf = new Map<string, string>();
  function claim(span: Span, run: string): void {
    if (runOf.has(span.id)) return;
    runOf.set(span.id, run);
    for (const child of childrenOf.get(span.id) ?? []) if (!isRetry(child)) claim(child, run);
  }
  for (const retry of spans.filter(isRetry)) claim(retry, retry.id);
  return spans.filter(({ id }) => runOf.get(id) === runOf.get(requestId));
}
