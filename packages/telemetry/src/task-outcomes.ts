/** A request that starts a task takes the task's outcome and duration, however early it was itself answered. */
import { ATTR, type Span } from '@berth/contracts';
import { requestRow } from './entries/entry-rows.ts';
import type { Row } from './entries/trace-rows.ts';
import { awaitsTask } from './outcome.ts';

export interface TaskOutcome {
  traceId: string;
  /** The requests that started it, as they began. */
  requests: Span[];
  status: string;
  failure: { type: string; message: string } | undefined;
  endedAt: Date;
}

export function settledSpans({ requests, status, failure, endedAt }: TaskOutcome): Span[] {
  return requests.map((request) => ({
    ...request,
    status: !failure ? 'ok' : failure.type === 'cancelled' ? 'cancelled' : 'error',
    status_message: failure?.message,
    duration_ms: Math.max(0, Math.round((endedAt.getTime() - request.start_ms) * 1000) / 1000),
    attributes: { ...request.attributes, [ATTR.taskStatus]: status, [ATTR.errorType]: failure?.type },
  }));
}

/** The entry is for lists. The part is for the trace, since the request's own spans replace the entry's. */
export const outcomeRows = (outcome: TaskOutcome): Row[] =>
  settledSpans(outcome).flatMap((span) => {
    const entry = requestRow(outcome.traceId, span, JSON.stringify([span]));
    const { projectId, traceId, spanId, startedAt, spans } = entry;
    return [entry, { projectId, traceId, spanId, startedAt, spans }];
  });

function settle(request: Span, outcome: Span): Span {
  const { [ATTR.errorType]: _own, ...attributes } = request.attributes;
  return {
    ...outcome,
    attributes: { ...attributes, [ATTR.answeredMs]: request.duration_ms, ...outcome.attributes },
  };
}

const stillRunning = (span: Span): Span => ({
  ...span,
  status: 'ok',
  running: true,
  duration_ms: Math.max(span.duration_ms, Date.now() - span.start_ms),
});

/** One span for each id. Of two, the later takes the place of the earlier, or completes it if it is a task's outcome. */
export function withOutcomes(spans: Span[]): Span[] {
  const byId = new Map<string, Span>();
  for (const span of spans) {
    const earlier = byId.get(span.id);
    const isOutcome = ATTR.taskStatus in span.attributes && !awaitsTask(span.attributes);
    byId.set(span.id, earlier && isOutcome && awaitsTask(earlier.attributes) ? settle(earlier, span) : span);
  }
  return Array.from(byId.values(), (span) => (awaitsTask(span.attributes) ? stillRunning(span) : span));
}
