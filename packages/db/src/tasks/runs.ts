/** The two changes that every task goes through, each for many tasks in one statement. */
import { type Answers, CallRequest, type Reply } from '@berth/contracts';
import type { PrismaClient, Task } from '../generated/client.ts';
import { type Attempt, type ClaimedTask, finishedWith, parsed, revised } from './rows.ts';

export interface Ending {
  task: Attempt;
  reply: Reply;
  silentSince: Date | undefined;
}

const asClaimed = (row: Task, steps: { name: string; value: string }[]): ClaimedTask => ({
  ...row,
  progress: parsed(row.progress),
  readySince: row.dueAt,
  parent: { traceId: row.traceId, spanId: row.spanId },
  request: {
    ...CallRequest.parse(JSON.parse(row.request)),
    answers: JSON.parse(row.answers) as Answers,
    steps: steps.map(({ name, value }) => [JSON.parse(name) as string, value]),
  },
});

/** Of two claims on one task, the first wins. */
export async function claimAll(prisma: PrismaClient, ids: string[]): Promise<(ClaimedTask | undefined)[]> {
  const rows = await prisma.task.updateManyAndReturn({
    where: { id: { in: ids }, status: 'queued' },
    data: { ...revised(), status: 'running', attempt: { increment: 1 }, heartbeatAt: new Date() },
  });
  const begun = rows.filter(({ attempt, retryOf }) => attempt > 1 || retryOf !== null).map(({ id }) => id);
  const steps = begun.length > 0 ? await prisma.taskStep.findMany({ where: { taskId: { in: begun } } }) : [];
  return ids.map((id, index) => {
    const row = ids.indexOf(id) === index ? rows.find((each) => each.id === id) : undefined;
    return (
      row &&
      asClaimed(
        row,
        steps.filter(({ taskId }) => taskId === id),
      )
    );
  });
}

/** Returns the tenant of each ending that took effect. */
export async function finishAll(
  prisma: PrismaClient,
  projectId: string,
  endings: Ending[],
): Promise<(string | undefined)[]> {
  const finished = endings.map(({ reply }) => finishedWith(reply));
  const now = new Date();
  const rows = await prisma.$queryRaw<{ place: number; tenantId: string }[]>`
    UPDATE tasks SET status = ending.status::task_status, reply = ending.reply, questions = NULL, parked = false,
      revision = revision + 1, finished_at = ${now}, updated_at = ${now}
    FROM unnest(
      ${endings.map(({ task }) => task.id)}::text[], ${endings.map(({ task }) => task.attempt)}::int[],
      ${endings.map(({ silentSince }) => silentSince?.toISOString() ?? 'infinity')}::text[],
      ${finished.map(({ status }) => status)}::text[], ${finished.map(({ reply }) => reply)}::text[]
    ) WITH ORDINALITY AS ending (id, attempt, silent_since, status, reply, place)
    WHERE tasks.id = ending.id AND project_id = ${projectId} AND tasks.attempt = ending.attempt
      AND (tasks.status = 'running' OR (tasks.status = 'input_required' AND parked))
      AND heartbeat_at < ending.silent_since::timestamptz
    RETURNING place::int, tenant_id AS "tenantId"`;
  return endings.map((_ending, index) => rows.find(({ place }) => place === index + 1)?.tenantId);
}
