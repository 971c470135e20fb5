import type { Cluster } from '@berth/cluster';
import {
  CANCELLED,
  channels,
  isJsonObject,
  type JsonObject,
  type Reply,
  type Settings,
} from '@berth/contracts';
import type { StoredTask } from '@berth/db';
import { METHOD_NOT_FOUND, RELATED_TASK_META_KEY } from '@modelcontextprotocol/server';
import { Inject, Injectable } from '@nestjs/common';
import type { Answer } from '../../../calls/answers.ts';
import type { Call, MethodHandler } from '../../../calls/call.ts';
import { invalidParams, type Outcome, type ServerCall } from '../../../calls/server-call.ts';
import { ownedBy, TaskRecords } from '../../../calls/tasks/task-records.ts';
import { type TaskWait, TaskWaits } from '../../../calls/tasks/task-waits.ts';
import { CLUSTER, SETTINGS } from '../../../core/dependencies.ts';
import type { LiveServer } from '../../../servers/live-server.ts';
import { POLL_INTERVAL_MS, taskBasics, timeToLive, UNKNOWN_TASK } from '../task-views.ts';
import { NEWEST_LEGACY_VERSION } from '../versions.ts';
import { legacyToolAnswer } from './legacy-shapes.ts';
import type { Session } from './sessions.ts';

const PAGE = 100;

export const LEGACY_TASK_METHODS = new Set(['tasks/get', 'tasks/result', 'tasks/list', 'tasks/cancel']);
export const TASKS_CAPABILITY = { list: {}, cancel: {}, requests: { tools: { call: {} } } };
export const hasTasks = ({ protocolVersion }: Session) => protocolVersion === NEWEST_LEGACY_VERSION;

export const NOT_A_TASK: MethodHandler = {
  call: () => ({
    error: {
      code: METHOD_NOT_FOUND,
      message: 'This tool does not run as a task. Call it without params.task.',
    },
  }),
};

export const related = (taskId: string) => ({ [RELATED_TASK_META_KEY]: { taskId } });

/** The answer to `tasks/result`: what a call of the task's tool would have got. */
export function resultOfTask(server: LiveServer, { id, tool }: StoredTask, reply: Reply): Answer {
  const answer = legacyToolAnswer(reply, NEWEST_LEGACY_VERSION, server, tool);
  if ('error' in answer) return answer;
  const { _meta: meta } = answer.result;
  return { result: { ...answer.result, _meta: { ...(isJsonObject(meta) && meta), ...related(id) } } };
}

/** The experimental Tasks of revision 2025-11-25. */
@Injectable()
export class LegacyTasks implements MethodHandler {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    @Inject(CLUSTER) private readonly cluster: Cluster,
    private readonly records: TaskRecords,
    private readonly waits: TaskWaits,
  ) {}

  async call(call: Call): Promise<Outcome> {
    const { server, request, listener } = call;
    const { method, params, caller } = request;
    if (method === 'tasks/list') return await this.#list(call);
    const task = await this.records.own(server, caller, params.taskId);
    if (!task) return UNKNOWN_TASK;
    if (method === 'tasks/get') return { result: this.view(task) };
    if (method === 'tasks/cancel') {
      if (!(await this.records.store.stop(task, CANCELLED)))
        return invalidParams('The task has already finished.');
      return { result: this.view({ ...task, status: 'cancelled', reply: CANCELLED, updatedAt: new Date() }) };
    }
    const wait: TaskWait = { server, task, from: 'latest', capabilities: request.capabilities ?? {} };
    const outcome = task.reply ?? (await this.waits.wait(wait, listener));
    return 'input' in outcome ? outcome : resultOfTask(server, task, outcome);
  }

  view(task: StoredTask): JsonObject {
    return {
      ...taskBasics(task, this.settings),
      ttl: timeToLive(task, this.settings.limits),
      pollInterval: POLL_INTERVAL_MS,
    };
  }

  /** The answer to a call that asked for a task. The session's stream is told to follow it. */
  created({ projectId, id }: Session, task: StoredTask, progressToken: unknown): Reply {
    this.cluster.bus
      .publish(channels.sessionEvents(projectId, id), {
        type: 'task',
        projectId: task.projectId,
        taskId: task.id,
        progressToken,
      })
      .catch(() => {});
    return { result: { task: this.view(task) } };
  }

  async #list({ server, request: { params, caller }, sessionId }: ServerCall): Promise<Reply> {
    const cursor = params.cursor ?? '0';
    if (typeof cursor !== 'string' || !/^\d{1,6}$/.test(cursor))
      return invalidParams('The cursor is not valid.');
    // Anonymous callers cannot be told apart, but their sessions can.
    const where = { ...ownedBy(server, caller), ...(caller.kind === 'anonymous' && { sessionId }) };
    const tasks = await this.records.reader.list(where, PAGE + 1, Number(cursor));
    const nextCursor = tasks.length > PAGE ? String(Number(cursor) + PAGE) : undefined;
    return { result: { tasks: tasks.slice(0, PAGE).map((task) => this.view(task)), nextCursor } };
  }
}
