/** Claims and finishes tasks, many in one statement. */
import type { Answers, Reply } from '@berth/contracts';
import { parseExact } from '@berth/exact-json';
import type { Prisma } from '../generated/client.ts';
import { fieldsOf, type Query, sql } from '../statements.ts';
import { type Attempt, type ClaimedTask, finishedWith, parsed, requestOf, WATCHED } from './rows.ts';

export interface Ending {
  task: Attempt;
  reply: Reply;
  silentSince?: Date;
  /** The worker can run another of the tenant's tasks at once. */
  wantsNext?: boolean;
}

export interface Ended {
  tenantId: string;
  /** The row as JSON, which saves watchers a query. Undefined if the reply is large. */
  news: string | undefined;
  next: ClaimedTask | undefined;
}

const LONGEST_NEWS = 8192;
const { reply: _reply, ...WITHOUT_REPLY } = WATCHED;
const ENDED_FIELDS = fieldsOf({ ...WITHOUT_REPLY, tenantId: true });

const CLAIMED = {
  id: true,
  tenantId: true,
  projectId: true,
  versionId: true,
  tool: true,
  request: true,
  callerId: true,
  traceId: true,
  spanId: true,
  retryOf: true,
  attempt: true,
  mostAttempts: true,
  failures: true,
  progress: true,
  lastEvent: true,
  answers: true,
  dueAt: true,
  privacy: true,
  policy: true,
} satisfies Prisma.TaskSelect;
const CLAIMED_FIELDS = sql`${fieldsOf(CLAIMED)}, CASE WHEN attempt > 1 OR retry_of IS NOT NULL THEN
  (SELECT json_agg(ARRAY[name, value]) FROM task_steps WHERE task_id = id) END AS steps`;
type ClaimedRow = Prisma.TaskGetPayload<{ select: typeof CLAIMED }> & {
  steps: [name: string, json: string][] | null;
};

const asClaimed = ({ steps, ...row }: ClaimedRow): ClaimedTask => ({
  ...row,
  progress: parsed(row.progress),
  privacy: parsed(row.privacy),
  policy: parsed(row.policy),
  readySince: row.dueAt,
  parent: { traceId: row.traceId, spanId: row.spanId },
  request: {
    ...requestOf(row),
    answers: parseExact(row.answers) as Answers,
    steps: (steps ?? []).map(([name, value]) => [JSON.parse(name) as string, value]),
  },
});

/** Of two claims on one task, the first wins. */
export async function claimAll(query: Query, ids: string[]): Promise<(ClaimedTask | undefined)[]> {
  const now = new Date();
  // One statement, so that an outage cannot leave a task claimed by a worker that never got it.
  const rows = await query<ClaimedRow>(sql`
    UPDATE tasks SET status = 'running', attempt = attempt + 1, revision = revision + 1,
      heartbeat_at = ${now}, updated_at = ${now}
    WHERE id = ANY (${ids}) AND status = 'queued'
    RETURNING ${CLAIMED_FIELDS}`);
  return ids.map((id, index) => {
    const row = ids.indexOf(id) === index ? rows.find((each) => each.id === id) : undefined;
    return row && asClaimed(row);
  });
}

/** Undefined for each ending that did not take effect. Waiting tasks are claimed for those that want one. */
export async function finishAll(
  query: Query,
  projectId: string,
  endings: Ending[],
  mostRunning: number,
): Promise<(Ended | undefined)[]> {
  const finished = endings.map(({ reply }) => finishedWith(reply));
  const now = new Date();
  type Totals = { ended: { place: number; tenantId: string; wants_next: boolean }[] | null };
  const rows = await query<Totals & (ClaimedRow | { id: null })>(sql`
    WITH ended AS (
      UPDATE tasks SET status = new_status::task_status, reply = new_reply,
        brief_reply = ending.brief_reply, questions = NULL, parked = false,
        revision = revision + 1, finished_at = ${now}, updated_at = ${now}
      FROM unnest(
        ${endings.map(({ task }) => task.id)}::text[], ${endings.map(({ task }) => task.attempt)}::int[],
        ${endings.map(({ silentSince }) => silentSince?.toISOString() ?? 'infinity')}::text[],
        ${finished.map(({ status }) => status)}::text[], ${finished.map(({ reply }) => reply)}::text[],
        ${finished.map(({ briefReply }) => briefReply)}::text[], ${endings.map(({ wantsNext }) => wantsNext === true)}::bool[]
      ) WITH ORDINALITY AS ending (task_id, attempt, silent_since, new_status, new_reply, brief_reply, wants_next, place)
      WHERE id = task_id AND project_id = ${projectId} AND tasks.attempt = ending.attempt
        AND (tasks.status = 'running' OR (tasks.status = 'input_required' AND parked))
        AND heartbeat_at < ending.silent_since::timestamptz
      RETURNING place, wants_next, ${ENDED_FIELDS}
    )
    SELECT CASE WHEN row_number() OVER (ORDER BY created_at) = 1 THEN ended END AS ended, ${CLAIMED_FIELDS} FROM (
      SELECT json_agg(ended) AS ended, min("tenantId") AS tenant, count(*) FILTER (WHERE wants_next) AS wanted FROM ended
    ) totals LEFT JOIN LATERAL begin_waiting_tasks(tenant, wanted::int, ${now}, ${mostRunning}::int) ON true
    ORDER BY created_at`);
  const ended = rows.flatMap((row) => row.ended ?? []);
  const claimed = rows.flatMap(({ ended: _ended, ...row }) => (row.id === null ? [] : asClaimed(row)));
  return finished.map(({ reply }, index) => {
    const found = ended.find(({ place }) => place === index + 1);
    if (!found) return undefined;
    const { place: _place, tenantId, wants_next, ...watched } = found;
    const news = reply.length <= LONGEST_NEWS ? JSON.stringify({ ...watched, reply }) : undefined;
    return { tenantId, news, next: wants_next ? claimed.shift() : undefined };
  });
}

/** Lets a retry skip the steps that are done. */
export async function copySteps(tx: Prisma.TransactionClient, from: string, to: string): Promise<void> {
  await tx.$executeRaw`
    WITH copied AS (
      INSERT INTO task_steps (task_id, name, value, created_at)
      SELECT ${to}, name, value, created_at FROM task_steps WHERE task_id = ${from}
      RETURNING 200 + ceil(1.1 * (2 * octet_length(name) + octet_length(value))) AS bytes
    )
    UPDATE tasks SET state_bytes = (SELECT coalesce(sum(bytes), 0) FROM copied) WHERE id = ${to}`;
}
