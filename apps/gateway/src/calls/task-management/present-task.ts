import {
  ATTR,
  type CallRequest,
  type Reply,
  type Task,
  type TaskDetail,
  type TaskProgress,
} from '@berth/contracts';
import type { RequestSpanStart, Prisma } from '@berth/db';
import { parseExact } from '@berth/exact-json';
import type { Scrubber } from '@berth/scrubber';
import { captureJson, captureText, recapture } from '@berth/telemetry';
import { secretsOfTask } from '../tasks/task-privacy.ts';

const MESSAGE_BYTES = 1024;
export const WITH_SERVER = {
  version: { select: { number: true, server: { select: { slug: true } } } },
} as const;
export const WITH_STEPS = {
  ...WITH_SERVER,
  steps: { select: { name: true }, orderBy: { createdAt: 'asc' } },
} as const;
export const BULK = {
  request: true,
  reply: true,
  answers: true,
  questions: true,
  capturedInput: true,
  briefReply: true,
} as const;
type Row = Prisma.TaskGetPayload<{ include: typeof WITH_SERVER; omit: typeof BULK }>;
export type WholeRow = Prisma.TaskGetPayload<{ include: typeof WITH_STEPS }>;

export function stateOf({ status }: Row): Task['status'] {
  if (status === 'waiting') return 'queued';
  return status === 'running_script' ? 'running' : status;
}

function callerOf({ requestSpans, callerId }: Row): string {
  const [request] = JSON.parse(requestSpans ?? '[]') as RequestSpanStart[];
  return (request?.attributes[ATTR.callerName] as string | undefined) ?? callerId;
}

/** Progress messages and step names are hidden whenever logs are. */
const captureRemark = (text: string, secrets: Scrubber) =>
  secrets.privacy.omits_logs ? undefined : captureText(text, MESSAGE_BYTES, secrets);

export function present(row: Row, secrets: Scrubber): Task {
  const progress = JSON.parse(row.progress ?? 'null') as TaskProgress | null;
  return {
    id: row.id,
    server: row.version.server.slug,
    version: row.version.number,
    tool: row.tool,
    status: stateOf(row),
    attempt: row.attempt,
    progress: progress && {
      ...progress,
      message: progress.message && captureRemark(progress.message, secretsOfTask(row, secrets)),
    },
    caller_id: row.callerId,
    caller: callerOf(row),
    trace_id: row.traceId,
    span_id: row.spanId,
    retry_of: row.retryOf,
    retried_as: row.retriedAs,
    created_at: row.createdAt.toISOString(),
    updated_at: row.updatedAt.toISOString(),
    finished_at: row.finishedAt?.toISOString() ?? null,
  };
}

export function presentDetail(row: WholeRow, ofProject: Scrubber, bytes: number): TaskDetail {
  const secrets = secretsOfTask(row, ofProject);
  // An `earlier` capture is preferred: it also hides secrets that have been deleted since.
  const capture = (value: unknown, earlier?: string) =>
    earlier === undefined ? captureJson(value, bytes, secrets) : recapture(earlier, secrets);
  const { params } = parseExact(row.request) as CallRequest;
  const reply = parseExact(row.reply ?? 'null') as Reply | null;
  return {
    ...present(row, secrets),
    input: capture(params.arguments ?? {}, row.capturedInput ?? undefined),
    output: reply && ('result' in reply ? capture(reply.result, reply.captured) : capture(reply)),
    steps: row.steps.map(
      ({ name }, index) => captureRemark(JSON.parse(name) as string, secrets) ?? `Step ${index + 1}`,
    ),
  };
}
