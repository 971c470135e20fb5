import type { Cluster } from '@berth/cluster';
import { channels, type Notification, type SessionEvent } from '@berth/contracts';
import { FINISHED } from '@berth/db';
import { Inject, Injectable } from '@nestjs/common';
import { TaskFeeds } from '../../../../calls/tasks/task-feeds.ts';
import { TaskRecords } from '../../../../calls/tasks/task-records.ts';
import { CLUSTER } from '../../../../core/dependencies.ts';
import type { AuthenticatedRequest } from '../../callers.ts';
import type { Exchange } from '../../exchange.ts';
import { ServerEvents, type Watcher } from '../../server-events.ts';
import { nonce } from '../gateway-messages.ts';
import { type Session, Sessions } from '../sessions.ts';
import { hasTasks, LegacyTasks } from '../tasks.ts';
import { TaskPushes } from './task-pushes.ts';

const MOST_PUSHED = 1000;

/** A session's GET stream, for messages that belong to no request. A newer stream on any gateway replaces it. */
@Injectable()
export class SessionStreams {
  constructor(
    @Inject(CLUSTER) private readonly cluster: Cluster,
    private readonly sessions: Sessions,
    private readonly events: ServerEvents,
    private readonly tasks: LegacyTasks,
    private readonly records: TaskRecords,
    private readonly feeds: TaskFeeds,
  ) {}

  /** Resolves when the stream has ended. `start` is written first. */
  async serve(
    authenticated: AuthenticatedRequest,
    exchange: Exchange,
    session: Session,
    { start, drain }: { start?: string } & Pick<Watcher, 'drain'> = {},
  ): Promise<void> {
    const name = nonce();
    const channel = channels.sessionEvents(session.projectId, session.id);
    using cleanup = new DisposableStack();
    const watch = await this.events.watch(authenticated, exchange, {
      hear: (notification) =>
        void this.#wants(session, authenticated, notification).then(
          (wanted) => wanted && exchange.notify(notification),
          () => watch.stop(),
        ),
      uris: async () =>
        (await this.sessions.stateOf(session.id)).subscriptions.map((json) => JSON.parse(json) as string),
      drain,
    });
    cleanup.defer(() => watch.stop());
    const pushes = cleanup.use(new TaskPushes(exchange, this.feeds, this.tasks));
    const hear = (event: SessionEvent) => {
      if (event.type === 'task')
        pushes.add({ projectId: event.projectId, id: event.taskId }, event.progressToken, 0);
      else if (event.type === 'closed') {
        if (event.except !== name) watch.stop();
      } else if ('id' in event.message || !exchange.isBackedUp) exchange.deliver(event.message);
    };
    cleanup.defer(await this.cluster.bus.subscribe(channel, hear));
    await this.cluster.bus.publish(channel, { type: 'closed', except: name }).catch(() => {});
    const unfinished = { ...session.tasksIn, sessionId: session.id, status: { notIn: FINISHED } };
    for (const task of hasTasks(session) ? await this.records.reader.list(unfinished, MOST_PUSHED) : [])
      pushes.add(task, task.progressToken, 'latest');
    exchange.openStream();
    if (start) exchange.write(start);
    await watch.ended;
    exchange.end();
  }

  async close({ projectId, id }: Session): Promise<void> {
    await this.cluster.bus.publish(channels.sessionEvents(projectId, id), { type: 'closed' }).catch(() => {});
  }

  async #wants(
    { id }: Session,
    { server }: AuthenticatedRequest,
    { method, params }: Notification,
  ): Promise<boolean> {
    const { ended, subscriptions } = await this.sessions.stateOf(id);
    if (ended) return false;
    if (method === 'notifications/resources/updated')
      return subscriptions.includes(JSON.stringify(params?.uri));
    return (
      method === 'notifications/elicitation/complete' || (method.split('/')[1] ?? '') in server.capabilities
    );
  }
}
