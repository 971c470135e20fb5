import { addAbortListener } from 'node:events';
import {
  CANCELLED,
  interrupted,
  type JsonObject,
  PROGRESS,
  type Questions,
  type Reply,
  type Settings,
  type TaskProgress,
} from '@berth/contracts';
import type { StoredTask } from '@berth/db';
import { canBeAsked, cannotBeAsked } from '@berth/mcp/runtime';
import type { Telemetry } from '@berth/telemetry';
import { Inject, Injectable } from '@nestjs/common';
import { SETTINGS, TELEMETRY } from '../../core/dependencies.ts';
import { Lifecycle } from '../../core/lifecycle.ts';
import type { LiveServer } from '../../servers/live-server.ts';
import { ACCESS_LOST, type CallListener, type InputRound } from '../server-call.ts';
import { handleFor } from './handles.ts';
import { type Position, TaskFeeds, type TaskListener } from './task-feeds.ts';
import { TaskRecords } from './task-records.ts';
import { approvalPageOf, statusMessage } from './status-message.ts';

const REMINDER_MS = 10_000;
const DELETED = interrupted('The call was interrupted because its server was deleted.');

export interface TaskWait {
  server: LiveServer;
  task: StoredTask;
  from: Position;
  /** The waiting request has just created the task. */
  isNew?: boolean;
  /** The capabilities of the waiting client, which may not be the client that created the task. */
  capabilities: JsonObject;
  /** The server's own name for the tool that was called. Its output schema decides the shape of a handle. */
  called?: unknown;
  /** That tool's definition, if the server added it at run time and so the manifest lacks it. */
  definition?: JsonObject;
  /** When to answer with a handle, in milliseconds since the epoch. */
  handoffAt?: number;
  /** Whether cancelling the request cancels the task, or only stops watching it. */
  cancels?: boolean;
}

/** Each reminder restarts the client's timeout. Progress must increase, so the values are tiny, below any that a tool reports. */
const reminderOf = (task: StoredTask, page: string) => ({
  method: PROGRESS,
  params: {
    progress: Math.max(0, Date.now() - task.createdAt.getTime()) / 1e12,
    message: `${statusMessage(task)}: ${page}`,
  },
});

function unaskable(capabilities: JsonObject, questions: Questions): Reply | undefined {
  const question = Object.values(questions).find((each) => !canBeAsked(capabilities, each));
  if (!question) return undefined;
  const { code, message, data } = cannotBeAsked(question);
  return { error: { code, message: `The task is waiting for an answer. ${message}`, data } };
}

/** Keeps a request open until its task has finished, asks something, or has taken too long for the client. */
@Injectable()
export class TaskWaits {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    @Inject(TELEMETRY) private readonly telemetry: Telemetry,
    private readonly records: TaskRecords,
    private readonly feeds: TaskFeeds,
    private readonly lifecycle: Lifecycle,
  ) {}

  async wait(
    { server, task, from, isNew, capabilities, called, definition, handoffAt, cancels }: TaskWait,
    listener: CallListener,
  ): Promise<Reply | { input: InputRound }> {
    const { promise, resolve } = Promise.withResolvers<Reply | { input: InputRound }>();
    const { conversation, signal } = listener;
    let known = task;
    let shown = from === 'latest' ? -1 : from;
    // Start one event before the latest, because that one may be a question.
    conversation?.follow(task.id, from === 'latest' ? Math.max(0, task.lastEvent - 1) : from, handoffAt);

    using cleanup = new DisposableStack();
    const watcher: TaskListener = {
      event({ notification, number }) {
        if (notification.method === PROGRESS)
          known = { ...known, progress: notification.params as TaskProgress };
        listener.notify(notification, number);
      },
      state(latest) {
        // A result means that its questions were answered, even if the state in between was never read.
        if (latest?.reply && 'result' in latest.reply) known = latest;
        if (!latest || latest.reply) return resolve(latest?.reply ?? DELETED);
        known = latest;
        const { questions, lastEvent } = latest;
        if (!questions) return;
        const refusal = unaskable(capabilities, questions);
        if (refusal) return resolve(refusal);
        if (!conversation)
          return resolve({ input: { questions, continuation: { task: task.id, after: lastEvent } } });
        if (lastEvent > shown) conversation.show(latest, questions);
        shown = lastEvent;
      },
    };
    cleanup.defer(this.feeds.follow(task, from, watcher, isNew));

    const page = approvalPageOf(this.settings, task);
    const remind = () => {
      if (known.status === 'awaiting_approval') listener.notify(reminderOf(known, page));
    };
    if (task.status === 'awaiting_approval') cleanup.adopt(setInterval(remind, REMINDER_MS), clearInterval);
    remind();

    const tool = definition ?? server.tools.get(called as string)?.definition;
    const handOff = () => resolve({ result: handleFor(server, known, tool, page) });
    if (handoffAt !== undefined)
      cleanup.adopt(
        setTimeout(handOff, Math.max(0, Math.min(handoffAt - Date.now(), server.settings.handoff_after_ms))),
        clearTimeout,
      );
    // The task outlives this gateway, so give a handle to a client that cannot resume its stream.
    const canHandOff = called !== undefined && server.settings.handoff !== 'never';
    if (canHandOff && !conversation?.isResumable()) cleanup.defer(this.lifecycle.onClosing(handOff));
    const giveUp = async () => {
      // The client may resume with another token.
      const mayBeResumed = signal.reason === ACCESS_LOST && conversation?.isResumable();
      if (cancels && !mayBeResumed) await this.#cancel(task);
      resolve(CANCELLED);
    };
    cleanup.use(addAbortListener(signal, () => void giveUp()));
    // After a disconnect, only the request that created the task keeps waiting, to complete its trace.
    if (from !== 0 || !cancels) conversation?.onAbandoned(() => resolve(CANCELLED));
    const outcome = await promise;
    // Otherwise the questions stay on the user's screen with no request to answer. A later wait shows them again.
    if (known.questions) conversation?.withdraw();
    return outcome;
  }

  async #cancel(task: StoredTask): Promise<void> {
    await this.records.store
      .stop(task, CANCELLED)
      .catch((err: unknown) => this.telemetry.log.warn({ err }, 'could not cancel a task'));
  }
}
