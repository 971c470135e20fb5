import { Pacer } from '@berth/contracts';
import type { Redis } from 'ioredis';

export interface Count {
  count: number;
  resetsInMs: number;
}

/** Counts in fixed windows, each of which opens with its first hit. */
export interface Counters {
  hit(key: string, windowMs: number): Promise<Count>;
  /** Takes back a hit. */
  giveBack(key: string): Promise<void>;
  /** Makes the count at least `least`. */
  raise(key: string, windowMs: number, least: number): Promise<void>;
}

const SWEEP_EVERY_MS = 60_000;

export class MemoryCounters implements Counters {
  readonly #windows = new Map<string, { count: number; endsAt: number }>();
  #sweepAt = 0;

  async hit(key: string, windowMs: number): Promise<Count> {
    const now = Date.now();
    const window = this.#window(key, windowMs, now);
    return { count: ++window.count, resetsInMs: window.endsAt - now };
  }

  async giveBack(key: string): Promise<void> {
    const window = this.#windows.get(key);
    if (window) window.count--;
  }

  async raise(key: string, windowMs: number, least: number): Promise<void> {
    const window = this.#window(key, windowMs, Date.now());
    window.count = Math.max(window.count, least);
  }

  #window(key: string, windowMs: number, now: number) {
    if (now >= this.#sweepAt) this.#sweep(now);
    let window = this.#windows.get(key);
    if (!window || window.endsAt <= now)
      this.#windows.set(key, (window = { count: 0, endsAt: now + windowMs }));
    return window;
  }

  #sweep(now: number): void {
    this.#sweepAt = now + SWEEP_EVERY_MS;
    for (const [key, { endsAt }] of this.#windows) if (endsAt <= now) this.#windows.delete(key);
  }
}

const ADD = `
  local count = redis.call('INCRBY', KEYS[1], ARGV[1])
  redis.call('PEXPIRE', KEYS[1], ARGV[2], 'NX')
  return {count, redis.call('PTTL', KEYS[1])}`;
const GIVE_BACK = `if redis.call('EXISTS', KEYS[1]) == 1 then redis.call('DECR', KEYS[1]) end`;
const RAISE = `
  if tonumber(redis.call('GET', KEYS[1]) or 0) < tonumber(ARGV[1]) then
    redis.call('SET', KEYS[1], ARGV[1], 'KEEPTTL')
    redis.call('PEXPIRE', KEYS[1], ARGV[2], 'NX')
  end`;

interface Gathering {
  hits: number;
  windowMs: number;
  total: PromiseWithResolvers<unknown>;
}

/** Exact across nodes. While Redis is away each node counts by itself, so that calls go on. */
export class RedisCounters implements Counters {
  readonly #alone = new MemoryCounters();
  /** Hits that arrive together share a round trip. */
  readonly #gathering = new Map<string, Gathering>();
  readonly #pacer = new Pacer(() => this.#send());
  #gathered = 0;

  constructor(
    private readonly redis: Redis,
    private readonly prefix: string,
  ) {}

  async hit(key: string, windowMs: number): Promise<Count> {
    let batch = this.#gathering.get(key);
    if (!batch) this.#gathering.set(key, (batch = { hits: 0, windowMs, total: Promise.withResolvers() }));
    const place = ++batch.hits;
    this.#pacer.offer(++this.#gathered);
    try {
      const [count, resetsInMs] = (await batch.total.promise) as [number, number];
      return { count: count - batch.hits + place, resetsInMs };
    } catch {
      return this.#alone.hit(key, windowMs);
    }
  }

  async giveBack(key: string): Promise<void> {
    await this.#run(GIVE_BACK, key).catch(() => this.#alone.giveBack(key));
  }

  async raise(key: string, windowMs: number, least: number): Promise<void> {
    await this.#run(RAISE, key, least, windowMs).catch(() => this.#alone.raise(key, windowMs, least));
  }

  #run(script: string, key: string, ...values: number[]): Promise<unknown> {
    return this.redis.eval(script, 1, `${this.prefix}:count:${key}`, ...values);
  }

  #send(): number {
    for (const [key, { hits, windowMs, total }] of this.#gathering)
      total.resolve(this.#run(ADD, key, hits, windowMs));
    const sent = this.#gathered;
    this.#gathering.clear();
    this.#gathered = 0;
    return sent;
  }
}
