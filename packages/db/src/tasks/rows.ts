import {
  CallRequest,
  parseExact,
  type Questions,
  Reply,
  type TaskProgress,
  type WorkerCall,
} from '@berth/contracts';
import type { Prisma, TaskStatus } from '../generated/client.ts';
import { fieldsOf } from '../statements.ts';

export type { TaskStatus };

export interface TaskRef {
  id: string;
  projectId: string;
}

/** One run of a task. It may write only while it is the task's latest. */
export interface Attempt extends TaskRef {
  attempt: number;
}

export const UNFINISHED: TaskStatus[] = ['waiting', 'queued', 'running', 'input_required'];
export const FINISHED: TaskStatus[] = ['completed', 'failed', 'cancelled', 'interrupted'];
export const isFinished = ({ status }: { status: TaskStatus }) => FINISHED.includes(status);

/** Those that a worker must keep alive. */
export const HELD_BY_A_WORKER = {
  OR: [{ status: 'running' }, { status: 'input_required', parked: true }],
} satisfies Prisma.TaskWhereInput;

/** Goes with every change of state. */
export const revised = () => ({ revision: { increment: 1 }, updatedAt: new Date() });

function statusAfter(reply: Reply): TaskStatus {
  if ('result' in reply) return reply.result.isError === true ? 'failed' : 'completed';
  const code = 'failure' in reply && reply.failure.code;
  return code === 'cancelled' || code === 'interrupted' ? code : 'failed';
}

export const finishedWith = (reply: Reply) => ({
  status: statusAfter(reply),
  reply: JSON.stringify(reply),
  questions: null,
  parked: false,
  finishedAt: new Date(),
});

export const parsed = <T>(json: string | null) => (json === null ? undefined : (parseExact(json) as T));

/** The column, and not the request's own text, says whose task it is. */
export function requestOf(row: { request: string; callerId: string }): CallRequest {
  const request = CallRequest.parse(parseExact(row.request));
  return { ...request, caller: { ...request.caller, identity: row.callerId } };
}

/** What a watcher reads. The request is left out: it may be megabytes. */
export const WATCHED = {
  id: true,
  projectId: true,
  serverId: true,
  tool: true,
  callerId: true,
  status: true,
  revision: true,
  lastEvent: true,
  progress: true,
  progressToken: true,
  questions: true,
  reply: true,
  fingerprint: true,
  createdAt: true,
  updatedAt: true,
} satisfies Prisma.TaskSelect;

export const WATCHED_FIELDS = fieldsOf(WATCHED);
export type WatchedRow = Prisma.TaskGetPayload<{ select: typeof WATCHED }>;

export function asStored(row: WatchedRow) {
  return {
    ...row,
    progress: parsed<TaskProgress>(row.progress),
    progressToken: parsed<unknown>(row.progressToken),
    questions: parsed<Questions>(row.questions),
    reply: Reply.optional().parse(parsed(row.reply)),
  };
}
export type StoredTask = ReturnType<typeof asStored>;

export interface ClaimedTask extends Attempt, Pick<WorkerCall, 'versionId' | 'request' | 'parent'> {
  tool: string;
  failures: number;
  mostAttempts: number;
  lastEvent: number;
  progress: TaskProgress | undefined;
  /** When this attempt could first have begun. */
  readySince: Date;
}
