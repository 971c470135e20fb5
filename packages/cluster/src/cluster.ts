import { SetupError } from '@berth/contracts';
import { Redis } from 'ioredis';
import { type Bus, MemoryBus } from './bus.ts';
import { type Counters, MemoryCounters, RedisCounters } from './counters.ts';
import { RedisBus } from './redis-bus.ts';
import { type PostgresConnection, type QueueBackend, JobQueue } from './job-queue.ts';
import { WorkerRegistry } from './workers/registry.ts';
import { redisOptionsOf } from './redis-options.ts';

/** What nodes share. This module alone knows whether Redis is behind it. */
export interface Cluster {
  bus: Bus;
  counters: Counters;
  /** The task queue. */
  queue: JobQueue;
  /** Another queue, which is closed with the cluster. */
  openQueue(name: string): Promise<JobQueue>;
  /** Undefined where there can be no other node. */
  registry: WorkerRegistry | undefined;
  close(): Promise<void>;
}

export interface ClusterOptions {
  redisUrl: string | undefined;
  redisPrefix: string;
  postgres: PostgresConnection;
  onError: (error: unknown) => void;
}

const queueRefused = ({ message }: Error) =>
  new SetupError(
    `The queue cannot use PostgreSQL: ${message}. It needs a session of its own, so behind a pooler such as PgBouncer set BERTH_DIRECT_DATABASE_URL to the server itself, or set REDIS_URL.`,
  );

export async function openCluster(options: ClusterOptions): Promise<Cluster> {
  const { redisUrl, redisPrefix: prefix, postgres, onError } = options;
  await using opening = new AsyncDisposableStack();
  const connect = async (url: string) =>
    opening.adopt(await connectRedis(url, onError), (redis) => redis.disconnect());

  let bus: Bus = new MemoryBus(onError);
  let counters: Counters = new MemoryCounters();
  let backend: QueueBackend = { postgres };
  let registry: WorkerRegistry | undefined;
  if (redisUrl) {
    const redis = await connect(redisUrl);
    const redisBus = new RedisBus(redis, await connect(redisUrl), prefix, onError);
    opening.defer(() => redisBus.stop());
    await redisBus.start();
    bus = redisBus;
    counters = new RedisCounters(redis, prefix);
    registry = new WorkerRegistry(redis, bus, prefix);
    backend = { redis, redisUrl, prefix };
  }
  const queue = opening.adopt(new JobQueue('tasks', backend, onError), (opened) => opened.close());
  await queue.ready().catch((error: Error) => {
    throw 'postgres' in backend ? queueRefused(error) : error;
  });
  const opened = opening.move();
  const openQueue = async (name: string) => {
    const other = opened.adopt(new JobQueue(name, backend, onError), (each) => each.close());
    await other.ready();
    return other;
  };
  return { bus, counters, queue, openQueue, registry, close: () => opened.disposeAsync() };
}

export async function connectRedis(url: string, onError: (error: unknown) => void): Promise<Redis> {
  // Commands fail at once while Redis is down: every caller has a fallback.
  const { url: plain, ...options } = redisOptionsOf(url);
  let hasConnected = false;
  const redis = new Redis(plain ?? '', {
    ...options,
    lazyConnect: true,
    enableOfflineQueue: false,
    autoResubscribe: false,
    // Redis may have run a command whose answer was lost, and a message goes at most once.
    autoResendUnfulfilledCommands: false,
    commandTimeout: 2000,
    // A primary that has gone may never close its connections.
    socketTimeout: 5000,
    sentinelRetryStrategy: (attempt) => (hasConnected ? Math.min(attempt * 100, 1000) : null),
    retryStrategy: (attempt) => Math.min(attempt * 100, 1000),
  });
  let cause = 'the connection closed';
  const noteCause = (error: NodeJS.ErrnoException) => (cause = error.message || (error.code ?? cause));
  redis.on('error', noteCause);
  await redis.connect().catch(() => {
    redis.disconnect();
    throw new SetupError(`Cannot connect to Redis: ${cause}. Check REDIS_URL.`);
  });
  hasConnected = true;
  return redis.off('error', noteCause).on('error', onError);
}
