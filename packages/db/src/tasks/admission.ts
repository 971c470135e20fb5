import {
  BerthError,
  identityOf,
  type Limits,
  type NewJob,
  type Span,
  type WorkerCall,
} from '@berth/contracts';
import { type Query, sql } from '../statements.ts';
import {
  asStored,
  type StoredTask,
  type TaskPolicy,
  type TaskPrivacy,
  WATCHED_FIELDS,
  type WatchedRow,
} from './rows.ts';

/**
 * Schedules tenants fairly, which BullMQ cannot do. Only `tenant_running_tasks` of a tenant's tasks have a job at a
 * time. The rest wait in the database, in order, from which a lost job can also be made again. A job's rank is the
 * number of its tenant's other jobs, so an idle tenant goes ahead of a busy one. If no slot is free, a worker starts
 * an idle tenant's task without one. While no job is queued, a finished task passes its slot to its tenant's next
 * task.
 */

export type TaskLimits = Pick<
  Limits,
  'tenant_running_tasks' | 'tenant_unfinished_tasks' | 'task_state_bytes' | 'task_events'
>;

/** A request's span, without what the task's row already holds: every update of the row rewrites it. */
export type RequestSpanStart = Pick<Span, 'id' | 'name' | 'start_ms' | 'attributes'> &
  Partial<Pick<Span, 'parent_id'>>;

export interface NewTask extends Pick<WorkerCall, 'projectId' | 'versionId' | 'request' | 'parent'> {
  id: string;
  tenantId: string;
  serverId: string;
  tool: string;
  mostAttempts: number;
  sessionId?: string;
  progressToken?: unknown;
  requestKey?: string;
  idempotencyKey?: string;
  fingerprint?: string;
  retryOf?: string;
  requestSpans?: RequestSpanStart[];
  privacy?: TaskPrivacy;
  capturedInput?: string;
  policy?: TaskPolicy;
}

const tooMany = (limits: TaskLimits) =>
  new BerthError(
    'rate_limited',
    `This tenant has too many unfinished tasks: the limit is ${limits.tenant_unfinished_tasks} (tenant_unfinished_tasks). Wait for some to finish, or cancel them.`,
    { retryAfterSeconds: 5 },
  );

function rowOf(task: NewTask) {
  const { answers = {}, ...request } = task.request;
  return {
    id: task.id,
    project_id: task.projectId,
    server_id: task.serverId,
    version_id: task.versionId,
    tool: task.tool.replaceAll('\0', '\uFFFD').toWellFormed(),
    caller_id: identityOf(request.caller).toWellFormed(),
    session_id: task.sessionId,
    progress_token: JSON.stringify(task.progressToken),
    request_key: task.requestKey,
    idempotency_key: task.idempotencyKey,
    fingerprint: task.fingerprint,
    retry_of: task.retryOf,
    request: JSON.stringify(request),
    trace_id: task.parent.traceId,
    span_id: task.parent.spanId,
    request_spans: JSON.stringify(task.requestSpans),
    privacy: JSON.stringify(task.privacy),
    captured_input: task.capturedInput,
    policy: JSON.stringify(task.policy),
    most_attempts: task.mostAttempts,
    answers: JSON.stringify(answers),
  };
}

/**
 * Stores a tenant's new tasks, if there are any, and gives jobs to as many of its tasks as it has room
 * for. For each that is given, `outcomes` has the task, an earlier one under its key, or a refusal. The
 * database function `admit_tasks` does it. To change that function, replace it in a new migration.
 */
export async function admit(
  query: Query,
  tenantId: string,
  given: NewTask[],
  limits: TaskLimits,
): Promise<{ outcomes: Map<NewTask, StoredTask | BerthError>; jobs: NewJob[] }> {
  const rows = await query<WatchedRow & { givenId: string | null; rank: number | null; attempt: number }>(sql`
    SELECT given_id AS "givenId", rank, attempt, ${WATCHED_FIELDS} FROM (
      SELECT given_id, rank, (task).* FROM admit_tasks(
        ${tenantId}, ${given.length > 0 ? JSON.stringify(given.map(rowOf)) : null}::text::json, ${new Date()},
        ${limits.tenant_running_tasks}::int, ${limits.tenant_unfinished_tasks}::int)
    ) AS admitted`);
  const jobs = rows.flatMap(({ id, attempt, rank }) => (rank === null ? [] : [{ id, attempt, rank }]));
  const outcomeOf = ({ id }: NewTask) => {
    const row = rows.find(({ givenId }) => givenId === id);
    if (!row) return tooMany(limits);
    const { givenId: _givenId, rank: _rank, attempt: _attempt, ...watched } = row;
    return asStored(watched);
  };
  return { outcomes: new Map(given.map((task) => [task, outcomeOf(task)])), jobs };
}
