import {
  CANCELLED,
  isJsonObject,
  type JsonObject,
  type Reply,
  type Settings,
  usableAnswers,
} from '@berth/contracts';
import type { StoredTask } from '@berth/db';
import { Inject, Injectable } from '@nestjs/common';
import { answerTo } from '../../../calls/answers.ts';
import type { MethodHandler } from '../../../calls/call.ts';
import { needsTasks, type ServerCall, TASKS_EXTENSION } from '../../../calls/server-call.ts';
import { TaskRecords } from '../../../calls/tasks/task-records.ts';
import { SETTINGS } from '../../../core/dependencies.ts';
import { POLL_INTERVAL_MS, taskBasics, timeToLive, UNKNOWN_TASK } from '../task-views.ts';
import { modernError } from './results.ts';

export const TASK_METHODS = ['tasks/get', 'tasks/update', 'tasks/cancel'];

export const knowsTasks = ({ extensions }: JsonObject) =>
  isJsonObject(extensions) && TASKS_EXTENSION in extensions;

@Injectable()
export class TasksExtension implements MethodHandler {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly records: TaskRecords,
  ) {}

  async call({ server, request, wantsTask }: ServerCall): Promise<Reply> {
    const { method, params, caller } = request;
    if (!wantsTask) return needsTasks(method);
    const task = await this.records.own(server, caller, params.taskId);
    if (!task) return UNKNOWN_TASK;
    if (method === 'tasks/get') return { result: this.detailed(task) };
    if (method === 'tasks/cancel') await this.records.store.stop(task, CANCELLED);
    else await this.records.store.answer(task, usableAnswers(params.inputResponses));
    return { result: {} };
  }

  summary(task: StoredTask): JsonObject {
    return {
      ...taskBasics(task, this.settings),
      // In this extension, a task whose tool returned `isError` still counts as completed.
      ...(task.reply && 'result' in task.reply && { status: 'completed' }),
      ttlMs: timeToLive(task, this.settings.limits),
      pollIntervalMs: POLL_INTERVAL_MS,
    };
  }

  detailed(task: StoredTask): JsonObject {
    const answer = task.reply && task.status !== 'cancelled' ? answerTo('tasks/get', task.reply) : undefined;
    return {
      ...this.summary(task),
      ...(task.questions && { inputRequests: task.questions }),
      ...(answer &&
        ('error' in answer
          ? { error: modernError(answer.error) }
          : { result: { ...answer.result, resultType: 'complete' } })),
    };
  }
}
