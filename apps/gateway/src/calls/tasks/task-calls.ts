import { randomUUID } from 'node:crypto';
import { BerthError, CANCELLED, identityOf, type Reply } from '@berth/contracts';
import type { NewTask, StoredTask } from '@berth/db';
import { Injectable } from '@nestjs/common';
import { digestOf } from '../../core/digest.ts';
import type { LiveTool } from '../../servers/live-server.ts';
import type { Call } from '../call.ts';
import { idempotencyOf, keyReused, outlivesItsRequest } from '../idempotency.ts';
import { type Outcome, toolError, unknownTool } from '../server-call.ts';
import type { Position } from './task-feeds.ts';
import { TaskRecords } from './task-records.ts';
import { TaskWaits } from './task-waits.ts';
import { hasWaits } from '../tool-view.ts';
import { TaskCreation } from './task-creation.ts';

const NO_SUCH_TASK: Reply = {
  result: toolError(
    'There is no such task. Pass the task_id exactly as it was given. Finished tasks are kept for a limited time.',
  ),
};

/** The key by which any gateway finds the task when a 2025 client cancels its request. */
export const requestKeyOf = (sessionId: string, requestId: unknown) => digestOf(sessionId, requestId ?? null);

type Store = (task: NewTask) => Promise<StoredTask>;

/** Calls of long-running tools. Each starts or joins a task, and is answered in a form that its client supports. */
@Injectable()
export class TaskCalls {
  constructor(
    private readonly records: TaskRecords,
    private readonly waits: TaskWaits,
    private readonly creation: TaskCreation,
  ) {}

  /** The task is stored before the client gets any response. */
  async start({ attempts }: Pick<LiveTool, 'attempts'>, call: Call, store?: Store): Promise<Outcome> {
    const id = randomUUID();
    let task: StoredTask;
    try {
      task = await this.#create(id, attempts, call, store ?? ((fresh) => this.creation.store(call, fresh)));
    } catch (error) {
      // A repeat of an idempotency key stores nothing, so it succeeds even if a limit refused the new task.
      const joined = error instanceof BerthError && (await this.join(call));
      if (joined) return joined;
      throw error;
    }
    if (task.id === id) call.span?.noteTask(id, 'started');
    return await this.#watch(call, task, task.id === id ? 0 : 'latest');
  }

  /** Undefined unless the call repeats an idempotency key. */
  async join(call: Call): Promise<Outcome | undefined> {
    const { server, request } = call;
    const idempotencyKey = idempotencyOf(call)?.idempotencyKey;
    const where = {
      projectId: server.project.id,
      serverId: server.id,
      callerId: identityOf(request.caller),
      idempotencyKey,
    };
    const task = idempotencyKey === undefined ? undefined : await this.records.reader.find(where);
    return task && (await this.#watch(call, task, 'latest'));
  }

  /** For a client that repeats its call with the answers to the task's questions. */
  async answer(call: Call, { task: id, after }: { task: string; after: number }): Promise<Outcome> {
    const { server, request } = call;
    const task = await this.records.own(server, request.caller, id);
    if (!task) return NO_SUCH_TASK;
    call.span?.noteTask(id, 'watched');
    await this.records.store.answer(task, request.answers ?? {});
    return await this.#hold(call, task, after);
  }

  /**
   * Serves the wait tool. It stays callable after a deploy that removes every long tool, because their tasks
   * may still run.
   */
  async wait(call: Call): Promise<Outcome> {
    const { server, request, continuation } = call;
    if (continuation && 'task' in continuation) return await this.answer(call, continuation);
    const { task_id: id, cancel } = (request.params.arguments ?? {}) as {
      task_id?: unknown;
      cancel?: unknown;
    };
    const task = await this.records.own(
      server,
      request.caller,
      typeof id === 'string' ? id.trim().toLowerCase() : id,
    );
    if (!task) return hasWaits(server) ? NO_SUCH_TASK : unknownTool(server.waitTool);
    call.span?.noteTask(task.id, 'watched');
    if (cancel === true && (await this.records.store.stop(task, CANCELLED)))
      return { result: { content: [{ type: 'text', text: `Task ${task.id} was cancelled.` }] } };
    return task.reply ?? (await this.#hold(call, task, 'latest'));
  }

  async #create(id: string, attempts: number, call: Call, store: Store): Promise<StoredTask> {
    const { server, request, parent, sessionId, wantsTask, progressToken } = call;
    using _room = await this.records.reserve(server, Buffer.byteLength(JSON.stringify(request)));
    return await store({
      projectId: server.project.id,
      versionId: server.versionId,
      request,
      parent,
      ...idempotencyOf(call),
      ...call.span?.forTask(),
      ...(sessionId &&
        (wantsTask ? { sessionId, progressToken } : { requestKey: requestKeyOf(sessionId, call.requestId) })),
      ...(call.scriptStep && { requestKey: call.scriptStep }),
      id,
      tenantId: server.project.tenantId,
      serverId: server.id,
      tool: request.params.name as string,
      mostAttempts: attempts,
    });
  }

  async #watch(call: Call, task: StoredTask, from: Position): Promise<Outcome> {
    if (from === 'latest' && task.fingerprint !== idempotencyOf(call)?.fingerprint) throw keyReused();
    call.span?.noteTask(task.id, 'watched');
    return call.wantsTask ? { task } : (task.reply ?? (await this.#hold(call, task, from, from === 0)));
  }

  #hold(call: Call, task: StoredTask, from: Position, isNew = false): Promise<Outcome> {
    const { server, request, progressToken } = call;
    const { handoff, handoff_after_ms } = server.settings;
    const called = request.params.name;
    const isWaiting = called === server.waitTool;
    // A client that asks for progress restarts its timeout at each notification. A client of the wait tool
    // needs handles.
    const handsOff = isWaiting || handoff === 'always' || (handoff === 'auto' && progressToken === undefined);
    // Return a handle at once, so that the model can tell its user, who may be the approver.
    const afterMs = !isWaiting && task.status === 'awaiting_approval' ? 0 : handoff_after_ms;
    const cancels = !isWaiting && !outlivesItsRequest(call);
    return this.waits.wait(
      {
        server,
        task,
        capabilities: request.capabilities ?? {},
        from,
        isNew,
        called,
        definition: call.toolPolicy?.definition,
        cancels,
        handoffAt: handsOff ? Date.now() + afterMs : undefined,
      },
      call.listener,
    );
  }
}
