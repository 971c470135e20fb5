import { type Channel, WorkerAddress } from '@berth/contracts';
import type { Redis } from 'ioredis';
import { z } from 'zod';
import type { Bus, Unsubscribe } from '../bus.ts';
import { repeat, type Repeating } from '../repeat.ts';

const HEARTBEAT_MS = 1000;
const LISTED_FOR_MS = 5000;
const JOINED: Channel<null> = { name: 'worker-joined', schema: z.null() };

// By Redis's clock, so that the nodes' own need not agree.
const NOW = `local time = redis.call('TIME') local now = time[1] * 1000 + math.floor(time[2] / 1000)`;
const BEAT = `${NOW}
  redis.call('ZREMRANGEBYSCORE', KEYS[1], '-inf', now)
  local added = redis.call('ZADD', KEYS[1], now + ARGV[2], ARGV[1])
  redis.call('PEXPIRE', KEYS[1], ARGV[2])
  return added`;
const LIST = `${NOW} return redis.call('ZRANGE', KEYS[1], now, '+inf', 'BYSCORE')`;

/**
 * Where nodes find workers. Each heartbeat writes the whole entry, so an emptied Redis fills again. Whether
 * a worker is alive is decided by its link, so an emptied or absent Redis moves no server.
 */
export class WorkerRegistry {
  readonly #key: string;

  constructor(
    private readonly redis: Redis,
    private readonly bus: Bus,
    prefix: string,
  ) {
    this.#key = `${prefix}:workers`;
  }

  /** Lists the worker until `stop`. A failed heartbeat is not reported: the connection reports its outages. */
  async register(address: WorkerAddress): Promise<Repeating> {
    const entry = JSON.stringify(address);
    const beat = async () => {
      if (await this.redis.eval(BEAT, 1, this.#key, entry, LISTED_FOR_MS))
        await this.bus.publish(JOINED, null);
    };
    await beat().catch(() => {});
    const beating = repeat(HEARTBEAT_MS, beat, () => {});
    return {
      stop: async () => {
        await beating.stop();
        await this.redis.zrem(this.#key, entry).catch(() => {});
      },
    };
  }

  async list(): Promise<WorkerAddress[]> {
    const entries = (await this.redis.eval(LIST, 1, this.#key)) as string[];
    return entries.map((entry) => WorkerAddress.parse(JSON.parse(entry)));
  }

  onJoin(listener: () => void): Promise<Unsubscribe> {
    return this.bus.subscribe(JOINED, listener);
  }
}
