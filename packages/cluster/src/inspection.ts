import { MemoryBus } from './bus.ts';
import { connectRedis } from './cluster.ts';
import { WorkerRegistry } from './workers/registry.ts';

/** Read-only. It uses INFO, because hosted services forbid CONFIG. */
export async function inspectRedis(url: string, prefix: string) {
  const redis = await connectRedis(url, () => {});
  try {
    const info = await redis.info();
    const field = (name: string) => new RegExp(`^${name}:(\\S+)`, 'm').exec(info)?.[1];
    const [seconds, microseconds] = await redis.time();
    return {
      version: field('redis_version') ?? '0',
      evictionPolicy: field('maxmemory_policy'),
      /** How far its clock is ahead of ours. */
      skewMs: Number(seconds) * 1000 + Number(microseconds) / 1000 - Date.now(),
      workers: await new WorkerRegistry(redis, new MemoryBus(() => {}), prefix).list(),
    };
  } finally {
    redis.disconnect();
  }
}
