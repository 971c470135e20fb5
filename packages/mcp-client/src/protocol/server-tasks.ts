/** Tools that run only as a task of the server's own. Callers never see that task: they get its result, or one of Berth's. */
import { TASK_REQUIRED } from '@berth/contracts/wire-names';
import { isJsonObject } from '@berth/exact-json';
import { type JsonObject, McpError, type Question } from '@berth/mcp/runtime';
import { INTERNAL_ERROR, isRefusal, NoReply } from './failures.ts';
import type { ClientCall } from './host.ts';
import { type Peer, type RequestOptions, TASKS_EXTENSION } from './peer.ts';
import type { Definition } from './repairs.ts';

const [LEAST_POLL_MS, USUAL_POLL_MS, MOST_POLL_MS] = [100, 1000, 10_000];
/** Each poll counts against the call's outbound requests, so an old task is asked less often. */
const POLL_SHARE_OF_AGE = 0.05;
const MOST_FAILED_POLLS = 5;

export const isTaskOnly = ({ execution, _meta: meta }: Definition) =>
  (isJsonObject(execution) && execution.taskSupport === 'required') ||
  (isJsonObject(meta) && meta[TASK_REQUIRED] === true);

export function withoutTaskMarks({ execution: _execution, ...tool }: Definition): Definition {
  if (!isJsonObject(tool._meta) || !(TASK_REQUIRED in tool._meta)) return tool;
  const { [TASK_REQUIRED]: _mark, ...meta } = tool._meta;
  const { _meta, ...bare } = tool;
  return Object.keys(meta).length > 0 ? { ...bare, _meta: meta } : bare;
}

/** Revision 2026-07-28 has no field for it in a list, so most servers show it only by this refusal. */
export function asksForTasks(error: unknown): boolean {
  const needed = isRefusal(error) && isJsonObject(error.data) && error.data.requiredCapabilities;
  return isJsonObject(needed) && isJsonObject(needed.extensions) && TASKS_EXTENSION in needed.extensions;
}

export const runAsTask = (peer: Peer, params: JsonObject, options: RequestOptions & { call: ClientCall }) =>
  peer.isModern ? runWithExtension(peer, params, options) : runOlder(peer, params, options.call);

async function runOlder(peer: Peer, params: JsonObject, call: ClientCall): Promise<JsonObject> {
  const started = await peer.request('tools/call', { ...params, task: {} }, { call });
  const taskId = (started.task as JsonObject | undefined)?.taskId;
  if (taskId === undefined) return started;
  const { _meta, ...result } = await peer.request('tasks/result', { taskId }, { call });
  if (call.cancelled) await peer.request('tasks/cancel', { taskId }).catch(() => {});
  return result;
}

async function runWithExtension(
  peer: Peer,
  params: JsonObject,
  options: RequestOptions & { call: ClientCall },
): Promise<JsonObject> {
  const started = await peer.request('tools/call', params, { ...options, knowsTasks: true });
  const { taskId } = started;
  if (typeof taskId !== 'string' || 'content' in started) return started;
  let ended: JsonObject | undefined;
  try {
    ended = await waitFor(peer, taskId, started, options.call);
  } finally {
    // A task outlives the request that started it.
    if (!ended) await peer.request('tasks/cancel', { taskId }, { knowsTasks: true }).catch(() => {});
  }
  return ended ? resultOf(ended) : {};
}

/** Resolves to the task once it has ended, or to nothing if the call is cancelled first. */
async function waitFor(
  peer: Peer,
  taskId: string,
  task: JsonObject,
  call: ClientCall,
): Promise<JsonObject | undefined> {
  const options = { call, knowsTasks: true };
  const startedAt = Date.now();
  const answered = new Set<string>();
  let [shown, progress, failures] = [undefined as unknown, 0, 0];
  while (!call.cancelled) {
    try {
      task = await peer.request('tasks/get', { taskId }, options);
      failures = 0;
    } catch (error) {
      if (!(error instanceof NoReply) || ++failures > MOST_FAILED_POLLS) throw error;
    }
    const { status, statusMessage, inputRequests, pollIntervalMs } = task;
    if (status !== 'working' && status !== 'input_required') return call.cancelled ? undefined : task;
    if (typeof statusMessage === 'string' && statusMessage !== shown)
      call.notify('notifications/progress', { progress: ++progress, message: (shown = statusMessage) });
    for (const [key, question] of Object.entries((inputRequests ?? {}) as Record<string, Question>)) {
      if (answered.has(key)) continue;
      answered.add(key);
      const inputResponses = { [key]: await peer.ask(question, call) };
      await peer.request('tasks/update', { taskId, inputResponses }, options);
    }
    const wanted = typeof pollIntervalMs === 'number' ? pollIntervalMs : USUAL_POLL_MS;
    const ms = Math.max(wanted, LEAST_POLL_MS, (Date.now() - startedAt) * POLL_SHARE_OF_AGE);
    await sleep(Math.min(ms, MOST_POLL_MS), call);
  }
  return undefined;
}

function sleep(ms: number, call: ClientCall): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, call.cancelled ? 0 : ms);
    call.onCancel(() => (clearTimeout(timer), resolve()));
  });
}

function resultOf({ status, statusMessage, result, error }: JsonObject): JsonObject {
  if (isJsonObject(result)) {
    const { resultType: _resultType, ...rest } = result;
    return rest;
  }
  if (isJsonObject(error))
    throw new McpError(Number(error.code) || INTERNAL_ERROR, String(error.message), error.data);
  const said = typeof statusMessage === 'string' ? ` It said: ${statusMessage}` : '';
  throw new NoReply(`The server's task ended as ${String(status)}, with no result.${said}`);
}
