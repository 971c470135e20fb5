import { setTimeout as sleep } from 'node:timers/promises';
import { Job, type NewJob } from '@berth/contracts';
import { createPostgresBackend, type JobsOptions, Queue, withBackend, Worker } from 'bullmq';
import type { Redis } from 'ioredis';
import { redisOptionsOf } from './redis-options.ts';

const LOWEST_PRIORITY = 2 ** 20;
const CLOSE_GRACE_MS = 2000;
const postgres = withBackend(createPostgresBackend);

export type PostgresConnection = { connectionString: string } | { host: string; port: number };
/** `redis` adds jobs, so that adding fails at once in an outage. Consumers connect to `redisUrl` and wait one out. */
type RedisBackend = { redis: Redis; redisUrl: string; prefix: string };
export type QueueBackend = RedisBackend | { postgres: PostgresConnection };

export interface JobConsumer {
  /** Takes no more jobs, and resolves when those taken have ended. */
  close(): Promise<void>;
}

// The outcome is stored in a row, not in the job. The job's id comes from that row, so queueing twice makes one job.
const jobFor = ({ id, attempt, rank }: NewJob) => ({
  name: 'run',
  data: { id },
  opts: {
    jobId: `${id}-${attempt}`,
    priority: Math.min(rank + 1, LOWEST_PRIORITY),
    removeOnComplete: true,
    removeOnFail: true,
  } satisfies JobsOptions,
});

const overRedis = ({ redisUrl, prefix }: RedisBackend) => ({
  connection: redisOptionsOf(redisUrl),
  prefix: `${prefix}:queue`,
});
const overPostgres = (config: PostgresConnection) => ({ connection: { ...config, max: 4, migrate: true } });

/** BullMQ, on Redis or on PostgreSQL. */
export class JobQueue {
  readonly #queue: Pick<Queue, 'close' | 'waitUntilReady'> & {
    addBulk(jobs: ReturnType<typeof jobFor>[]): Promise<unknown>;
    on(event: 'error', listener: (error: Error) => void): unknown;
  };

  constructor(
    private readonly name: string,
    private readonly backend: QueueBackend,
    private readonly onError: (error: unknown) => void,
  ) {
    this.#queue =
      'redisUrl' in backend
        ? new Queue(this.name, { ...overRedis(backend), connection: backend.redis })
        : new postgres.Queue(this.name, overPostgres(backend.postgres));
    this.#queue.on('error', onError);
  }

  async ready(): Promise<void> {
    await this.#queue.waitUntilReady();
  }

  async add(jobs: NewJob[]): Promise<void> {
    await this.#queue.addBulk(jobs.map(jobFor));
  }

  consume(concurrency: number, run: (id: string) => Promise<void>): JobConsumer {
    const running = new Set<Promise<void>>();
    const process = (job: { data: unknown }) => {
      const ended = run(Job.parse(job.data).id);
      running.add(ended);
      return ended.finally(() => running.delete(ended));
    };
    const jobsEnded = async () => {
      while (running.size > 0) await Promise.allSettled(running);
    };
    // A dead worker's jobs come back within about 15 s, and mostly find that their tasks have gone on.
    const options = { concurrency, autorun: false, lockDuration: 10_000, stalledInterval: 5000 };
    const worker =
      'redisUrl' in this.backend
        ? new Worker(this.name, process, { ...options, ...overRedis(this.backend) })
        : new postgres.Worker(this.name, process, { ...options, ...overPostgres(this.backend.postgres) });
    const loopEnded = worker.run().catch(this.onError);
    worker.on('error', this.onError);
    worker.on('failed', (_job, error) => this.onError(error));
    return {
      async close() {
        // Step by step, because a graceful `worker.close()` waits for ever on a Redis that is away.
        await worker.pause(true);
        void worker
          .getBackend()
          .disconnectBlocking(false)
          .catch(() => {});
        // The outcomes are in the tasks' rows already, so reporting them to BullMQ gets only a moment.
        const graceOver = jobsEnded().then(() => sleep(CLOSE_GRACE_MS, undefined, { ref: false }));
        await Promise.race([loopEnded, graceOver]);
        await jobsEnded();
        await worker.close(true);
      },
    };
  }

  close(): Promise<void> {
    return this.#queue.close();
  }
}
