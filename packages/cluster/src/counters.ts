import type { Redis } from 'ioredis';
import { LRUCache } from 'lru-cache';

export interface Count {
  count: number;
  resetsInMs: number;
}

/** Counts in fixed windows, each of which opens with its first hit. */
export interface Counters {
  /** With a `limit`, a count that is far below it may be an estimate. */
  hit(key: string, windowMs: number, limit?: number): Promise<Count>;
  add(key: string, windowMs: number, hits: number): Promise<number>;
  giveBack(key: string): Promise<void>;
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

  async add(key: string, windowMs: number, hits: number): Promise<number> {
    return (this.#window(key, windowMs, Date.now()).count += hits);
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

/** A count this fresh, and this far below its limit, could have passed it only at 8,000 hits a second. */
const FRESH_MS = 250;
const HEADROOM = 2000;
const UNAWAITED_MS = 50;

interface HitBatch {
  hits: number;
  windowMs: number;
  /** Undefined if Redis did not answer. */
  total: PromiseWithResolvers<Count | undefined>;
}

/**
 * Counts are exact across nodes near a limit. Far below it, a hit does not wait for Redis. While Redis is down each
 * node counts by itself, so that calls continue.
 */
export class RedisCounters implements Counters {
  readonly #local = new MemoryCounters();
  /** Hits that arrive together share a round trip. */
  readonly #batches = new Map<string, HitBatch>();
  #awaited: NodeJS.Immediate | undefined;
  /** The last count from Redis, plus this node's hits since. */
  readonly #recent = new LRUCache<string, Count & { at: number }>({ max: 10_000 });
  #unawaited: NodeJS.Timeout | undefined;

  constructor(
    private readonly redis: Redis,
    private readonly prefix: string,
  ) {}

  async hit(key: string, windowMs: number, limit = 0): Promise<Count> {
    let batch = this.#batches.get(key);
    if (!batch) this.#batches.set(key, (batch = { hits: 0, windowMs, total: Promise.withResolvers() }));
    const place = ++batch.hits;
    const recent = limit > HEADROOM ? this.#recent.get(key) : undefined;
    if (recent && ++recent.count <= limit - HEADROOM && performance.now() - recent.at < FRESH_MS) {
      this.#unawaited ??= setTimeout(() => this.#send(), UNAWAITED_MS).unref();
      return { count: recent.count, resetsInMs: recent.resetsInMs };
    }
    this.#awaited ??= setImmediate(() => this.#send());
    const total = await batch.total.promise;
    return total ? { ...total, count: total.count - batch.hits + place } : this.#local.hit(key, windowMs);
  }

  add(key: string, windowMs: number, hits: number): Promise<number> {
    return this.#add(key, { hits, windowMs }).then(
      ({ count }) => count,
      () => this.#local.add(key, windowMs, hits),
    );
  }

  async giveBack(key: string): Promise<void> {
    await this.#run(GIVE_BACK, key).catch(() => this.#local.giveBack(key));
  }

  async raise(key: string, windowMs: number, least: number): Promise<void> {
    await this.#run(RAISE, key, least, windowMs).catch(() => this.#local.raise(key, windowMs, least));
  }

  #run(script: string, key: string, ...values: number[]): Promise<unknown> {
    return this.redis.eval(script, 1, `${this.prefix}:count:${key}`, ...values);
  }

  #send(): void {
    clearImmediate(this.#awaited);
    clearTimeout(this.#unawaited);
    this.#awaited = this.#unawaited = undefined;
    for (const [key, batch] of this.#batches)
      batch.total.resolve(this.#add(key, batch).catch(() => undefined));
    this.#batches.clear();
  }

  async #add(key: string, { hits, windowMs }: Omit<HitBatch, 'total'>): Promise<Count> {
    const at = performance.now();
    const [count, resetsInMs] = (await this.#run(ADD, key, hits, windowMs)) as [number, number];
    this.#recent.set(key, { count: count + (this.#batches.get(key)?.hits ?? 0), resetsInMs, at });
    return { count, resetsInMs };
  }
}
