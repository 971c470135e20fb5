import type { Cluster } from '@berth/cluster';
import { CANCELLED, CANCELLED_REQUESTS } from '@berth/contracts';
import { InFlight } from '@berth/hot-path';
import { Inject, Injectable, type OnModuleInit } from '@nestjs/common';
import { requestKeyOf } from '../../../calls/tasks/task-calls.ts';
import { TaskRecords } from '../../../calls/tasks/task-records.ts';
import { CLUSTER } from '../../../core/dependencies.ts';
import type { Session } from './sessions.ts';

const keyOf = (session: Session, requestId: unknown) => session.id + JSON.stringify(requestId ?? null);

/** A 2025 client cancels with a POST of its own, which may reach any gateway. */
@Injectable()
export class RequestsInFlight implements OnModuleInit {
  readonly #requests = new InFlight<string, AbortController>();

  constructor(
    @Inject(CLUSTER) private readonly cluster: Cluster,
    private readonly records: TaskRecords,
  ) {}

  async onModuleInit(): Promise<void> {
    await this.cluster.bus.subscribe(CANCELLED_REQUESTS, ({ requestKey }) =>
      this.#requests.get(requestKey)?.abort(),
    );
  }

  /** The returned function forgets the request. */
  add(session: Session, requestId: unknown, controller: AbortController): () => void {
    const key = keyOf(session, requestId);
    this.#requests.set(key, controller);
    return () => this.#requests.get(key) === controller && this.#requests.delete(key);
  }

  async cancel(session: Session, requestId: unknown): Promise<void> {
    const requestKey = keyOf(session, requestId);
    const here = this.#requests.get(requestKey);
    if (here) return here.abort();
    await this.cluster.bus.publish(CANCELLED_REQUESTS, { requestKey }).catch(() => {});
    // The task may still run although the gateway that started it is gone.
    const task = await this.records.reader.find({
      ...session.tasksIn,
      requestKey: requestKeyOf(session.id, requestId),
      reply: null,
    });
    if (task) await this.records.store.stop(task, CANCELLED);
  }
}
