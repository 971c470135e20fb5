import { ATTR, CANCELLED, interrupted, Recording, type Reply, type Span } from '@berth/contracts';
import type { RequestSpanStart, Database, Prisma } from '@berth/db';
import { Scrubber } from '@berth/scrubber';
import { failureOf, oneAtATime, settledSpans, type TaskOutcome, type Telemetry } from '@berth/telemetry';
import { Inject, Injectable } from '@nestjs/common';
import { PeriodicJobs } from '../../core/periodic-jobs.ts';
import { DATABASE, TELEMETRY } from '../../core/dependencies.ts';
import { RequestMetrics } from '../../core/request-metrics.ts';
import { secretsOfTask } from './task-privacy.ts';
import { ServerHealth } from '../../servers/server-health.ts';

const POLL_MS = 500;
const BATCH = 500;
type Ending = Prisma.TaskEndingGetPayload<object> & { recording: unknown };

const OLDEST = `SELECT task_id AS "taskId", project_id AS "projectId", trace_id AS "traceId", privacy, status, brief_reply AS "briefReply", ended_at AS "endedAt",
    coalesce(request_spans, (SELECT request_spans FROM tasks WHERE id = task_id)) AS "requestSpans",
    (SELECT recording FROM projects WHERE id = project_id)
  FROM task_endings ORDER BY ended_at LIMIT ${BATCH}`;

/** Endings that a deletion holds stay for a later run. Waiting for them would hold up every tenant, or deadlock. */
const TAKE = `DELETE FROM task_endings
  WHERE task_id = ANY (ARRAY(SELECT task_id FROM task_endings WHERE task_id = ANY ($1) FOR UPDATE SKIP LOCKED))
  RETURNING task_id AS id`;

/** A deletion or a restore ends a task without a reply. */
function replyOf({ briefReply, status }: Ending): Reply | undefined {
  if (status === 'completed') return undefined;
  if (briefReply !== null) return JSON.parse(briefReply) as Reply;
  return status === 'cancelled' ? CANCELLED : interrupted('The task was ended before it had finished.');
}

const requestsOf = ({ requestSpans, projectId, taskId }: Ending): Span[] =>
  (JSON.parse(requestSpans ?? '[]') as RequestSpanStart[]).map((begun) => ({
    ...begun,
    parent_id: begun.parent_id ?? null,
    status: 'ok',
    duration_ms: 0,
    attributes: {
      ...begun.attributes,
      [ATTR.role]: 'request',
      [ATTR.project]: projectId,
      [ATTR.task]: taskId,
      [ATTR.longRunning]: true,
    },
    events: [],
  }));

function outcomeOf(ending: Ending): TaskOutcome {
  const { traceId, status, endedAt, recording } = ending;
  const reply = replyOf(ending);
  // The worker has already removed secret values from errors.
  const secrets = () => secretsOfTask(ending, new Scrubber([], Recording.parse(recording)));
  return {
    traceId,
    requests: requestsOf(ending),
    status,
    failure: reply && failureOf(reply, secrets()),
    endedAt,
  };
}

/** Records how tasks ended on the calls that started them, in entries, charts and metrics. Every gateway runs it. */
@Injectable()
export class TaskEndings {
  readonly #onError = (err: unknown) => this.telemetry.log.warn({ err }, 'could not record how tasks ended');
  /** Resolves when the tasks that had ended by now have been recorded. */
  readonly record = oneAtATime(() => this.#recordAll(), this.#onError);

  constructor(
    @Inject(DATABASE) private readonly database: Database,
    @Inject(TELEMETRY) private readonly telemetry: Telemetry,
    private readonly metrics: RequestMetrics,
    private readonly health: ServerHealth,
    jobs: PeriodicJobs,
  ) {
    jobs.repeat(POLL_MS, 'record how tasks ended', this.record);
  }

  async #recordAll(): Promise<void> {
    for (;;) {
      const { rows: endings } = await this.database.pool.query<Ending>(OLDEST);
      const taken = endings.length > 0 ? await this.#recordSome(endings) : 0;
      if (endings.length < BATCH || taken === 0) return;
    }
  }

  /**
   * Returns how many endings it took. Two gateways may both write an entry, but only the one that takes
   * the ending counts it.
   */
  async #recordSome(endings: Ending[]): Promise<number> {
    const outcomes = new Map(endings.map((ending) => [ending.taskId, outcomeOf(ending)]));
    await this.telemetry.traces.writeOutcomes([...outcomes.values()]);
    const { rows: taken } = await this.database.pool.query<{ id: string }>(TAKE, [[...outcomes.keys()]]);
    for (const outcome of taken.flatMap(({ id }) => outcomes.get(id) ?? [])) {
      const { [ATTR.project]: project, [ATTR.server]: server } = outcome.requests[0]?.attributes ?? {};
      this.health.note(String(project), String(server), outcome.failure?.type);
      for (const request of settledSpans(outcome)) {
        this.telemetry.countSettled(request);
        this.metrics.ended('tools/call', request.duration_ms, outcome.failure?.type);
      }
    }
    return taken.length;
  }
}
