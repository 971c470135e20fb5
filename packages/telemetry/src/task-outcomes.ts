/** A request that starts a task takes the task's outcome and duration, however early it was itself answered. */
import { ATTR, type Span } from '@berth/contracts';
import { requestRow } from './entries/entry-rows.ts';
import type { Row } from './entries/trace-rows.ts';
import { storedTime } from './live-span.ts';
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
    duration_ms: Math.max(0, storedTime(endedAt.getTime() - request.start_ms)),
    attributes: { ...request.attributes, [ATTR.taskStatus]: status, [ATTR.errorType]: failure?.type },
  }));
}

/** The entry is for lists, and gets its spans from the request. The part is for the trace. */
export const outcomeRows = (outcome: TaskOutcome): Row[] =>
  settledSpans(outcome).flatMap((span) => {
    const entry = requestRow(outcome.traceId, span, '[]');
    const { projectId, traceId, spanId, startedAt } = entry;
    return [entry, { projectId, traceId, spanId, startedAt, spans: JSON.stringify([span]) }];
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

const isOutcome = ({ attributes }: Span) => ATTR.taskStatus in attributes && !awaitsTask(attributes);

/**
 * One span for each id. Of two, the later takes the place of the earlier. A task's outcome completes its request,
 * whichever of them was stored first.
 */
export function withOutcomes(spans: Span[]): Span[] {
  const byId = new Map(spans.filter((span) => !isOutcome(span)).map((span) => [span.id, span]));
  for (const outcome of new Map(spans.filter(isOutcome).map((span) => [span.id, span])).values()) {
    const request = byId.get(outcome.id);
    byId.set(outcome.id, request && awaitsTask(request.attributes) ? settle(request, outcome) : outcome);
  }
  return Array.from(byId.values(), (span) => (awaitsTask(span.attributes) ? stillRunning(span) : span));
}

/** The request, or the last retry of its task. `spans` are in the order that they began. */
export const latestRunOf = (request: Span, spans: Span[]): Span =>
  spans.reduce((run, span) => {
    const { [ATTR.role]: role, [ATTR.retryOf]: retried, [ATTR.task]: task } = span.attributes;
    // A retry that was refused has no task.
    return role === 'request' && task && retried && retried === run.attributes[ATTR.task] ? span : run;
  }, request);
