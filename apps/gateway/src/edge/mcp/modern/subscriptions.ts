import {
  type Caller,
  type JsonObject,
  PROGRESS,
  type Reply,
  type TaskProgress,
  checkInput,
} from '@berth/contracts';
import type { StoredTask } from '@berth/db';
import { SUBSCRIPTION_ID_META_KEY } from '@modelcontextprotocol/server';
import { Injectable } from '@nestjs/common';
import { invalidRequest } from '../../../core/problems.ts';
import type { MethodHandler } from '../../../calls/call.ts';
import { invalidParams, needsTasks, type ServerCall } from '../../../calls/server-call.ts';
import { TaskFeeds } from '../../../calls/tasks/task-feeds.ts';
import { ownedBy, TaskRecords } from '../../../calls/tasks/task-records.ts';
import type { AuthenticatedRequest } from '../callers.ts';
import type { Exchange } from '../exchange.ts';
import type { RequestId } from '../messages.ts';
import { ServerEvents } from '../server-events.ts';
import { honouredFilter, isWanted, ListenFilter } from './listen-filter.ts';
import { TasksExtension } from './tasks-extension.ts';
import type { LiveServer } from '../../../servers/live-server.ts';

/** `subscriptions/listen`. `call` validates the filter in the pipeline, and `serve` then keeps the stream open. */
@Injectable()
export class Subscriptions implements MethodHandler {
  constructor(
    private readonly events: ServerEvents,
    private readonly records: TaskRecords,
    private readonly feeds: TaskFeeds,
    private readonly tasks: TasksExtension,
  ) {}

  async call({ server, request, wantsTask }: ServerCall): Promise<Reply> {
    const { data: asked, error } = checkInput(ListenFilter, request.params.notifications);
    if (error)
      return invalidParams(
        `params.notifications must say which notifications to send: ${invalidRequest(error.issues).message}`,
      );
    const notifications = honouredFilter(asked, server.capabilities);
    if (asked.taskIds) {
      if (!wantsTask) return needsTasks('Listening to taskIds');
      const own = await this.#ownAmong(server, request.caller, asked.taskIds);
      notifications.taskIds = asked.taskIds.filter((id) => own.some((task) => task.id === id));
    }
    return { result: { notifications } };
  }

  async serve(
    authenticated: AuthenticatedRequest,
    exchange: Exchange,
    id: RequestId,
    filter: ListenFilter,
  ): Promise<Reply> {
    const _meta = { [SUBSCRIPTION_ID_META_KEY]: id };
    const own = await this.#ownAmong(authenticated.server, authenticated.caller, filter.taskIds);
    let isAcknowledged = false;
    const send = (method: string, params: JsonObject | undefined) =>
      exchange.notify({ method, params: { ...params, _meta } });
    const { ended } = await this.events.watch(authenticated, exchange, {
      hear: (notification) =>
        isAcknowledged && isWanted(notification, filter) && send(notification.method, notification.params),
      uris: () => filter.resourceSubscriptions ?? [],
    });
    send('notifications/subscriptions/acknowledged', { notifications: filter });
    isAcknowledged = true;
    const stops = own.map((followed) =>
      this.#push(followed, (task, isProgress) => {
        const notification = {
          method: 'notifications/tasks',
          params: { ...this.tasks.detailed(task), _meta },
        };
        // Later progress makes up for what is dropped, but a result or a question is pushed only once.
        if (isProgress) exchange.notify(notification);
        else exchange.deliver(notification);
      }),
    );
    await ended;
    for (const stop of stops) stop();
    return { result: { _meta } };
  }

  async #ownAmong(server: LiveServer, caller: Caller, ids: string[] = []): Promise<StoredTask[]> {
    return ids.length > 0
      ? await this.records.reader.list({ ...ownedBy(server, caller), id: { in: ids } }, ids.length)
      : [];
  }

  /** The extension has no progress notifications, so progress goes out as a new `statusMessage`. */
  #push({ projectId, id }: StoredTask, tell: (task: StoredTask, isProgress: boolean) => void): () => void {
    let known: StoredTask | undefined;
    const stop = this.feeds.follow({ projectId, id }, 'latest', {
      event({ notification: { method, params } }) {
        if (!known || method !== PROGRESS) return;
        tell(
          (known = {
            ...known,
            status: 'running',
            questions: undefined,
            progress: params as TaskProgress,
            updatedAt: new Date(),
          }),
          true,
        );
      },
      state(task) {
        if (task) tell((known = task), false);
        if (!task || task.reply) stop();
      },
    });
    return stop;
  }
}
