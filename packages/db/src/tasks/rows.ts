import {
  CallRequest,
  isJsonObject,
  type Questions,
  Reply,
  type TaskProgress,
  type WorkerCall,
} from '@berth/contracts';
import { parseExact } from '@berth/exact-json';
import type { Privacy } from '@berth/scrubber';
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

/** What was not to be recorded when a task was made. It stays hidden, whatever the settings become. */
export interface TaskPrivacy extends Privacy {
  /** The input's values under sensitive keys. */
  values: string[];
}

/** What the policies decided when the task was accepted. */
export interface TaskPolicy {
  /** The slug of the composed server that passed the call on. */
  through?: string;
  /** The tool's labels, and the caller to whose `seen` they are added. */
  labels?: { callerKey: string; names: string[] };
  /** The slugs of the functions that its result goes through, and of its server. */
  filters?: { functions: string[]; server: string };
}

export const UNFINISHED: TaskStatus[] = [
  'awaiting_approval',
  'running_script',
  'waiting',
  'queued',
  'running',
  'input_required',
];
export const FINISHED: TaskStatus[] = ['completed', 'failed', 'cancelled', 'interrupted'];
export const isFinished = ({ status }: { status: TaskStatus }) => FINISHED.includes(status);

/** Tasks that need a worker's heartbeat. */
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

const BRIEF_CHARACTERS = 4096;

/** Enough of a reply, which may be megabytes, to say what went wrong. */
function briefOf(reply: Reply): Reply | undefined {
  if ('failure' in reply) return reply;
  if ('error' in reply)
    return { error: { code: reply.error.code, message: reply.error.message.slice(0, BRIEF_CHARACTERS) } };
  const { isError, content } = reply.result;
  if (isError !== true) return undefined;
  const block: unknown = Array.isArray(content) ? content[0] : undefined;
  const text = isJsonObject(block) && typeof block.text === 'string' ? block.text : '';
  return { result: { isError, content: [{ type: 'text', text: text.slice(0, BRIEF_CHARACTERS) }] } };
}

export const finishedWith = (reply: Reply) => ({
  status: statusAfter(reply),
  reply: JSON.stringify(reply),
  briefReply: JSON.stringify(briefOf(reply)) ?? null,
  questions: null,
  parked: false,
  finishedAt: new Date(),
});

export const parsed = <T>(json: string | null) => (json === null ? undefined : (parseExact(json) as T));

/** The caller's identity comes from the column, not from the request's JSON. */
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
  policy: true,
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
    policy: parsed<TaskPolicy>(row.policy),
    reply: Reply.optional().parse(parsed(row.reply)),
  };
}
export type StoredTask = ReturnType<typeof asStored>;

/** Takes a watched row as JSON, as the bus carries it. */
export function parseTaskUpdate(json: string): StoredTask {
  const row = JSON.parse(json) as WatchedRow;
  return asStored({ ...row, createdAt: new Date(row.createdAt), updatedAt: new Date(row.updatedAt) });
}

export interface ClaimedTask extends Attempt, Pick<WorkerCall, 'versionId' | 'request' | 'parent'> {
  tenantId: string;
  tool: string;
  failures: number;
  mostAttempts: number;
  lastEvent: number;
  progress: TaskProgress | undefined;
  privacy: TaskPrivacy | undefined;
  policy: TaskPolicy | undefined;
  /** When this attempt could first have begun. */
  readySince: Date;
}
