import type { Cluster } from '@berth/cluster';
import { channels, PROGRESS, type TaskEvent } from '@berth/contracts';
import { type StoredTask, parseTaskUpdate, type TaskReader, type TaskRef } from '@berth/db';
import type { Telemetry } from '@berth/telemetry';
import { Inject, Injectable } from '@nestjs/common';
import { PeriodicJobs } from '../../core/periodic-jobs.ts';
import { CLUSTER, TELEMETRY } from '../../core/dependencies.ts';
import { TaskRecords } from './task-records.ts';

const POLL_MS = 1000;

/** The number of the last event that a watcher received. With `latest`, it gets only the current progress and later events. */
export type Position = number | 'latest';

export interface TaskListener {
  event(event: TaskEvent): void;
  /**
   * Called with the present state (unless the task is new) and after each change, following the events before
   * it. Undefined if the task was deleted.
   */
  state(task: StoredTask | undefined): void;
}

/** One watcher's place in a task. Events are stored before they are published, so a read fills any gap. */
class Feed {
  stopped = false;
  #revision = -1;
  #reading: Promise<void> | undefined;
  #isStale = false;
  /** The task's final state, if the bus has delivered it. */
  #finished: StoredTask | undefined;

  constructor(
    readonly task: TaskRef,
    private position: Position,
    private readonly listener: TaskListener,
    private readonly reader: TaskReader,
    private readonly onError: (error: unknown) => void,
  ) {}

  hear(news: TaskEvent[] | string): void {
    if (typeof news === 'string') {
      this.#finished = parseTaskUpdate(news);
      return this.read();
    }
    if (this.#reading || this.position === 'latest' || news[0]?.number !== this.position + 1) this.read();
    else for (const event of news) this.#emit(event);
  }

  isBehind({ revision, lastEvent }: { revision: number; lastEvent: number }): boolean {
    return revision !== this.#revision || this.position === 'latest' || lastEvent > this.position;
  }

  read(): void {
    this.#isStale = true;
    this.#reading ??= this.#catchUp()
      .catch(this.onError)
      .finally(() => (this.#reading = undefined));
  }

  async #catchUp(): Promise<void> {
    while (this.#isStale && !this.stopped) {
      this.#isStale = false;
      const task = this.#finished ?? (await this.reader.get(this.task));
      if (task) await this.#emitUpTo(task);
      if (this.stopped || task?.revision === this.#revision) continue;
      this.#revision = task?.revision ?? -1;
      this.listener.state(task);
    }
  }

  async #emitUpTo({ lastEvent, progress }: StoredTask): Promise<void> {
    const { position } = this;
    if (position !== 'latest' && lastEvent <= position) return;
    const stored = position === 'latest' ? [] : await this.reader.events(this.task, position, lastEvent);
    for (const event of stored) this.#emit(event);
    // Only a task's first events are stored, so send its latest progress instead. Its number stays below
    // `lastEvent`, which may belong to questions that the client has not received.
    const isMissing = position === 'latest' || stored.length < lastEvent - position;
    if (progress && isMissing)
      this.#emit({
        number: Math.max(lastEvent - 1, stored.at(-1)?.number ?? 0),
        notification: { method: PROGRESS, params: progress },
      });
    this.position = lastEvent;
  }

  #emit(event: TaskEvent): void {
    this.position = event.number;
    if (!this.stopped) this.listener.event(event);
  }
}

/** Follows tasks over the bus, and polls their rows in case the bus loses a message. */
@Injectable()
export class TaskFeeds {
  readonly #feeds = new Set<Feed>();
  readonly #onError = (err: unknown) =>
    this.telemetry.log.warn({ err }, 'could not read the state of a task');

  constructor(
    @Inject(CLUSTER) private readonly cluster: Cluster,
    @Inject(TELEMETRY) private readonly telemetry: Telemetry,
    private readonly records: TaskRecords,
    jobs: PeriodicJobs,
  ) {
    jobs.repeat(POLL_MS, 'read the states of tasks', () => this.#readMissed());
  }

  /**
   * Returns a function that stops following. A task that `isNew` is not read until it changes: the
   * subscription nearly always begins before a worker starts it, and otherwise the poll catches up.
   */
  follow(task: TaskRef, position: Position, listener: TaskListener, isNew = false): () => void {
    const feed = new Feed(task, position, listener, this.records.reader, this.#onError);
    this.#feeds.add(feed);
    const subscribed = this.cluster.bus.subscribe(channels.taskNews(task.projectId, task.id), (news) =>
      feed.hear(news),
    );
    if (!isNew) void subscribed.then(() => feed.read());
    return () => {
      feed.stopped = true;
      if (this.#feeds.delete(feed)) void subscribed.then((unsubscribe) => unsubscribe());
    };
  }

  async #readMissed(): Promise<void> {
    const feeds = [...this.#feeds];
    if (feeds.length === 0) return;
    const rows = await this.records.reader.positions([...new Set(feeds.map(({ task }) => task.id))]);
    const positions = new Map(rows.map((row) => [row.id, row]));
    for (const feed of feeds) {
      const stored = positions.get(feed.task.id);
      if (!stored || feed.isBehind(stored)) feed.read();
    }
  }
}
