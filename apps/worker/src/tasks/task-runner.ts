import { repeat, type Repeating, type JobConsumer } from '@berth/cluster';
import { ATTR, channels } from '@berth/contracts';
import { type ClaimedTask, StorageBudgets, TaskReader } from '@berth/db';
import { endSpan } from '@berth/telemetry';
import type { WorkerDependencies } from '../dependencies.ts';
import type { Versions } from '../versions/versions.ts';
import { type AttemptParts, RunningAttempt } from './attempt.ts';
import { HEARTBEAT_MS, TaskRecovery } from './recovery.ts';

const SWEEP_MS = 1000;
const IDLE_TENANTS_MS = 250;

interface StartedAttempt {
  /** Resolves to the attempt that took over its slot, if one did. */
  ended: Promise<StartedAttempt | void>;
  parked: Promise<void>;
}

/** Takes BullMQ's jobs, runs an attempt for each, and writes their heartbeats. */
export class TaskRunner {
  readonly #attempts = new Map<RunningAttempt, Promise<unknown>>();
  readonly #parts: AttemptParts;
  readonly #versions: Versions;
  readonly #consumer: JobConsumer;
  readonly #periodicJobs: Repeating[];
  readonly #forIdleTenants: Repeating;
  #freeSlots: number;
  #isDraining = false;
  #isClosing = false;

  constructor(
    private readonly dependencies: WorkerDependencies,
    { versions, ...parts }: Pick<AttemptParts, 'store' | 'link' | 'filters'> & { versions: Versions },
  ) {
    const { database, cluster, settings, telemetry } = dependencies;
    const { limits } = settings;
    const onError = (err: unknown) => telemetry.log.error({ err }, 'task upkeep failed');
    this.#parts = {
      ...parts,
      reader: new TaskReader(database),
      budgets: new StorageBudgets(database, limits),
      limits,
      onError,
    };
    this.#versions = versions;
    // Tasks may need a process each, and half of the sandboxes are left for direct calls.
    this.#freeSlots = Math.min(limits.running_tasks, Math.ceil(limits.sandboxes / 2));
    this.#consumer = cluster.queue.consume(this.#freeSlots, (id) => this.#runInSlot(id));
    this.#forIdleTenants = repeat(IDLE_TENANTS_MS, () => this.#startForIdleTenants(), onError);
    const recovery = new TaskRecovery(parts.store, this.#parts.reader, cluster.queue);
    const isHere = (id: string) => [...this.#attempts.keys()].some(({ task }) => task.id === id);
    this.#periodicJobs = [
      repeat(HEARTBEAT_MS, () => this.#heartbeat(), onError),
      repeat(SWEEP_MS, () => recovery.sweep(isHere), onError),
    ];
  }

  get running(): number {
    return [...this.#attempts.keys()].filter(({ isParked }) => !isParked).length;
  }

  /** Takes no more jobs, and resolves when the tasks here have ended, except those that wait for a person. */
  async drain(): Promise<void> {
    this.#isDraining = true;
    await Promise.all([this.#consumer.close(), this.#forIdleTenants.stop()]);
    await Promise.all([...this.#attempts].flatMap(([{ isParked }, ended]) => (isParked ? [] : [ended])));
  }

  /** Call it as the sandboxes are ended. Repeatable tasks go back to the queue, and the rest are interrupted. */
  async close(): Promise<void> {
    this.#isClosing = true;
    for (const attempt of this.#attempts.keys()) attempt.close();
    while (this.#attempts.size > 0) await Promise.all(this.#attempts.values());
    await Promise.all(this.#periodicJobs.map((job) => job.stop()));
  }

  async #runInSlot(id: string): Promise<void> {
    this.#freeSlots--;
    try {
      let started: StartedAttempt | void = await this.#claim(id, true);
      while (started) started = await Promise.race([started.ended, started.parked]);
    } finally {
      this.#freeSlots++;
    }
  }

  /**
   * Starts one task, without a slot, for each tenant that has none running: other tenants may hold every slot for
   * hours. BullMQ gives no job beyond its concurrency, so this reads the database. The job later finds the task
   * claimed.
   */
  async #startForIdleTenants(): Promise<void> {
    if (this.#freeSlots > 0) return;
    await Promise.all((await this.#parts.reader.firstOfIdleTenants()).map((id) => this.#claim(id, false)));
  }

  async #claim(id: string, hasSlot: boolean): Promise<StartedAttempt | undefined> {
    // If it is not claimed, the task is queued again for another worker.
    const task = this.#isClosing ? undefined : await this.#parts.store.claim(id);
    return task && this.#begin(task, hasSlot);
  }

  #begin(task: ClaimedTask, hasSlot: boolean): StartedAttempt {
    const { id, projectId, parent, readySince } = task;
    const attributes = { [ATTR.task]: id, [ATTR.attempt]: task.attempt };
    endSpan(
      this.dependencies.telemetry.tracing.start(
        'queue',
        { role: 'queue', projectId, parent, startTime: Math.min(readySince.getTime(), Date.now()) },
        attributes,
      ),
    );

    // A free slot means that no job is queued, so this slot may take the tenant's next task.
    const wantsNext = () => hasSlot && this.#freeSlots > 0 && !this.#isDraining && !this.#isClosing;
    const attempt = new RunningAttempt(task, this.#parts, wantsNext);
    void attempt.parked.then(() => (hasSlot = false));
    if (this.#isClosing) attempt.close();
    const ended = this.#run(attempt)
      .then(() => attempt.next && this.#begin(attempt.next, true))
      .catch(this.#parts.onError)
      .finally(() => this.#attempts.delete(attempt));
    this.#attempts.set(attempt, ended);
    return { ended, parked: attempt.parked };
  }

  async #run(attempt: RunningAttempt): Promise<void> {
    const { projectId, id, versionId } = attempt.task;
    // Not awaited: the heartbeat finds a task that was stopped before we subscribed.
    const subscribed = this.dependencies.cluster.bus.subscribe(
      channels.taskControl(projectId, id),
      () => void attempt.check().catch(this.#parts.onError),
    );
    try {
      await attempt.run(() => this.#versions.get({ projectId, versionId }));
    } finally {
      void subscribed.then((unsubscribe) => unsubscribe());
    }
  }

  /** Also finds attempts that were answered or stopped, in case the bus lost the message. */
  async #heartbeat(): Promise<void> {
    const attempts = [...this.#attempts.keys()];
    if (attempts.length === 0) return;
    const rows = await this.#parts.store.heartbeat(attempts.map(({ task }) => task));
    for (const attempt of attempts) {
      const row = rows.get(attempt.task.id);
      if (row?.attempt !== attempt.task.attempt || (attempt.isParked && row.status === 'running'))
        await attempt.check();
    }
  }
}
