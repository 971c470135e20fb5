import { BerthError, type Limits, type NewJob, type WorkerCall } from '@berth/contracts';
import { Prisma } from '../generated/client.ts';
import { asStored, type StoredTask, type TaskStatus, WATCHED } from './rows.ts';

/**
 * Fairness between tenants. Only so many of a tenant's tasks have a job at a time, and the rest wait in
 * the database, in order. A job's rank is the number of its tenant's other jobs, so in BullMQ a tenant
 * that has nothing running goes ahead of one that has.
 */

export type TaskLimits = Pick<
  Limits,
  'tenant_running_tasks' | 'tenant_unfinished_tasks' | 'task_state_bytes' | 'task_events'
>;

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
}

const INSERTED = [
  'id',
  'tenantId',
  'projectId',
  'serverId',
  'versionId',
  'tool',
  'callerId',
  'sessionId',
  'progressToken',
  'requestKey',
  'idempotencyKey',
  'fingerprint',
  'retryOf',
  'request',
  'traceId',
  'spanId',
  'status',
  'mostAttempts',
  'answers',
  'createdAt',
  'dueAt',
] as const;
const COLUMNS = Prisma.raw(INSERTED.join().replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`));

/** Locks the tenant until the transaction ends, so that its counts stay true. */
async function countLocked(tx: Prisma.TransactionClient, tenantId: string) {
  await tx.$executeRaw`SELECT FROM tenants WHERE id = ${tenantId} FOR NO KEY UPDATE`;
  const [counts] = await tx.$queryRaw<[{ unfinished: number; waiting: number; active: number }]>`
    SELECT count(*)::int AS unfinished, count(*) FILTER (WHERE status = 'waiting')::int AS waiting,
      count(*) FILTER (WHERE status IN ('queued', 'running'))::int AS active
    FROM tasks WHERE tenant_id = ${tenantId} AND status IN ('waiting', 'queued', 'running', 'input_required')`;
  return counts;
}

/** Gives jobs to the oldest of the tenant's waiting tasks. */
async function promote(
  tx: Prisma.TransactionClient,
  tenantId: string,
  active: number,
  room: number,
): Promise<NewJob[]> {
  const now = new Date();
  const oldest = await tx.$queryRaw<{ id: string; attempt: number }[]>`
    WITH promoted AS (
      UPDATE tasks SET status = 'queued' WHERE status = 'waiting' AND id = ANY (ARRAY(
        SELECT id FROM tasks WHERE status = 'waiting' AND tenant_id = ${tenantId} AND due_at <= ${now}
        ORDER BY created_at LIMIT ${room}))
      RETURNING id, attempt, created_at
    )
    SELECT id, attempt FROM promoted ORDER BY created_at`;
  return oldest.map(({ id, attempt }, index) => ({ taskId: id, attempt, rank: active + index }));
}

const tooMany = (unfinished: number, limits: TaskLimits) =>
  new BerthError(
    'rate_limited',
    `This tenant has ${unfinished} unfinished tasks, and the limit is ${limits.tenant_unfinished_tasks} (tenant_unfinished_tasks). Wait for some to finish, or cancel them.`,
    { retryAfterSeconds: 5 },
  );

function rowOf(
  { request, parent, progressToken, tool, ...given }: NewTask,
  status: TaskStatus,
): Prisma.TaskCreateManyInput {
  const { answers = {}, ...rest } = request;
  return {
    ...given,
    traceId: parent.traceId,
    spanId: parent.spanId,
    callerId: request.caller.id,
    tool: tool.replaceAll('\0', '\uFFFD').toWellFormed(),
    status,
    createdAt: new Date(),
    dueAt: new Date(),
    request: JSON.stringify(rest),
    answers: JSON.stringify(answers),
    progressToken: JSON.stringify(progressToken),
  };
}

/** Prisma would compile `createMany` anew for each batch, which costs more than the insertion. */
async function insertTasks(tx: Prisma.TransactionClient, rows: Prisma.TaskCreateManyInput[]): Promise<void> {
  const values = rows.map((row) => Prisma.sql`(${Prisma.join(INSERTED.map((field) => row[field] ?? null))})`);
  await tx.$executeRaw`INSERT INTO tasks (${COLUMNS}) VALUES ${Prisma.join(values)}`;
}

/** The task that was first sent under the same idempotency key. `rows` are about to be stored. */
async function earlierId(
  tx: Prisma.TransactionClient,
  { serverId, request, idempotencyKey }: NewTask,
  rows: Prisma.TaskCreateManyInput[],
) {
  if (!idempotencyKey) return undefined;
  const callerId = request.caller.id;
  const earlier =
    rows.find(
      (row) =>
        row.idempotencyKey === idempotencyKey && row.serverId === serverId && row.callerId === callerId,
    ) ?? (await tx.task.findFirst({ where: { serverId, callerId, idempotencyKey }, select: { id: true } }));
  return earlier?.id;
}

/**
 * Stores a tenant's new tasks, if there are any, and gives jobs to as many of its tasks as it has room
 * for. For each that is given, `outcomes` has the task, an earlier one under its key, or a refusal.
 */
export async function admit(
  tx: Prisma.TransactionClient,
  tenantId: string,
  given: NewTask[],
  limits: TaskLimits,
): Promise<{ outcomes: Map<NewTask, StoredTask | BerthError>; jobs: NewJob[] }> {
  let { unfinished, waiting, active } = await countLocked(tx, tenantId);
  const rows: Prisma.TaskCreateManyInput[] = [];
  const jobs: NewJob[] = [];
  const ids = new Map<NewTask, string>();
  for (const task of given) {
    const earlier = await earlierId(tx, task, rows);
    if (earlier) ids.set(task, earlier);
    if (earlier || unfinished >= limits.tenant_unfinished_tasks) continue;
    ids.set(task, task.id);
    unfinished++;
    const startsNow = waiting === 0 && active < limits.tenant_running_tasks;
    if (startsNow) jobs.push({ taskId: task.id, attempt: 0, rank: active++ });
    else waiting++;
    rows.push(rowOf(task, startsNow ? 'queued' : 'waiting'));
  }

  if (rows.length > 0) await insertTasks(tx, rows);
  const where = { tenantId, id: { in: [...ids.values()] } };
  const stored = ids.size > 0 ? await tx.task.findMany({ where, select: WATCHED }) : [];
  const room = limits.tenant_running_tasks - active;
  if (waiting > 0 && room > 0) jobs.push(...(await promote(tx, tenantId, active, room)));
  const outcomeOf = (task: NewTask) => {
    const row = stored.find(({ id }) => id === ids.get(task));
    return row ? asStored(row) : tooMany(unfinished, limits);
  };
  return { outcomes: new Map(given.map((task) => [task, outcomeOf(task)])), jobs };
}
