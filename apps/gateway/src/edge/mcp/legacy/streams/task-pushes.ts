import { PROGRESS } from '@berth/contracts';
import type { TaskFeeds } from '../../../../calls/tasks/task-feeds.ts';
import type { Exchange } from '../../exchange.ts';
import { type LegacyTasks, related } from '../tasks.ts';
import type { TaskRef } from '@berth/db';

export class TaskPushes implements Disposable {
  readonly #stops = new Map<string, () => void>();

  constructor(
    private readonly exchange: Exchange,
    private readonly feeds: TaskFeeds,
    private readonly tasks: LegacyTasks,
  ) {}

  /** The progress token of the request that created a task stays valid while the task runs. */
  add({ id, projectId }: TaskRef, progressToken: unknown, from: 0 | 'latest'): void {
    if (this.#stops.has(id)) return;
    const { exchange } = this;
    let status: unknown = 'working';
    let reached = -Infinity;
    const stop = this.feeds.follow({ projectId, id }, from, {
      event({ notification: { method, params = {} } }) {
        const progress = params.progress as number;
        if (progressToken === undefined || method !== PROGRESS || progress <= reached) return;
        reached = progress;
        exchange.notify({ method, params: { progressToken, ...params, _meta: related(id) } });
      },
      state: (task) => {
        const view = task && this.tasks.view(task);
        if (view && view.status !== status)
          exchange.notify({ method: 'notifications/tasks/status', params: view });
        status = view?.status;
        if (task && !task.reply) return;
        stop();
        this.#stops.delete(id);
      },
    });
    this.#stops.set(id, stop);
  }

  [Symbol.dispose](): void {
    for (const stop of this.#stops.values()) stop();
  }
}
