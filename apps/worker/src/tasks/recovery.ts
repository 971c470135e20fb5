import type { JobQueue } from '@berth/cluster';
import { interrupted, type Reply } from '@berth/contracts';
import type { TaskReader, TaskStore } from '@berth/db';

export const HEARTBEAT_MS = 2000;
const ABANDONED_AFTER_MS = 8000;
/** A longer gap between sweeps means that the database was down, or this worker was frozen. */
const LONGEST_GAP_MS = 5000;
const REQUEUE_AFTER_MS = 3000;

const ABANDONED = interrupted(
  'The call was interrupted because its worker died. It may have partly run, and was not run again.',
);
const UNANSWERED: Reply = {
  failure: {
    code: 'unanswered',
    message: 'The call asked a question, and no answer came in time (parked_ms, question_ms).',
  },
};

/** Recovers tasks whose worker died, whose job was lost, or whose questions expired. Every worker runs it. */
export class TaskRecovery {
  #pausedUntil = 0;
  #lastReadAt = -Infinity;

  constructor(
    private readonly store: TaskStore,
    private readonly reader: TaskReader,
    private readonly queue: JobQueue,
  ) {}

  async sweep(isRunningHere: (id: string) => boolean): Promise<void> {
    const { store, reader } = this;
    const now = Date.now();
    const silentSince = new Date(now - ABANDONED_AFTER_MS);
    const silent = await reader.abandoned(silentSince);
    // No heartbeats can be written during a database outage, so workers get a grace period after it.
    if (performance.now() - this.#lastReadAt > LONGEST_GAP_MS)
      this.#pausedUntil = performance.now() + 2 * HEARTBEAT_MS;
    this.#lastReadAt = performance.now();
    for (const task of performance.now() < this.#pausedUntil ? [] : silent) {
      if (isRunningHere(task.id)) continue;
      if (task.failures + 1 < task.mostAttempts) await store.requeue(task, { failed: true, silentSince });
      else await store.finish(task, ABANDONED, silentSince);
    }
    for (const task of await reader.lapsed()) await store.lapse(task, UNANSWERED);
    for (const tenantId of await reader.tenantsWaiting()) await store.admit(tenantId);
    const jobs = await reader.expectedJobs(new Date(now - REQUEUE_AFTER_MS));
    if (jobs.length > 0) await this.queue.add(jobs);
  }
}
