import { BerthError, formatBytes } from '@berth/contracts';
import type { Database } from '../database.ts';
import { type Query, queryOn } from '../statements.ts';
import { keptBytes, type StorageLimits, storageOf } from './usage.ts';

/** A tenant this far below its budget does not reach it while a reading is fresh. */
const HEADROOM = 256 * 1024 * 1024;
const FRESH_MS = 1000;
const MOST_READINGS = 10_000;

const overBudget = (most: number) =>
  new BerthError(
    'quota_exceeded',
    `The tenant's versions, volumes and tasks would pass its quota of ${formatBytes(most)} (storage_bytes). Delete old versions, wait for finished tasks to expire, or ask the operator for more.`,
    { status: 429, retryAfterSeconds: 60 },
  );

interface Reading {
  at: number;
  /** Without traces, which are deleted to make room. */
  used: number;
  most: number;
}

/** Says whether a tenant may store more of what cannot be deleted to make room. */
export class StorageBudgets {
  readonly #query: Query;
  readonly #latest = new Map<string, Reading>();
  readonly #reading = new Map<string, { done: Promise<Reading>; written: { used: number } }>();
  /** Granted by this node, and not written yet. */
  readonly #reserved = new Map<string, number>();

  constructor(
    { pool }: Pick<Database, 'pool'>,
    private readonly limits: StorageLimits,
  ) {
    this.#query = queryOn(pool);
  }

  /** Throws `quota_exceeded`. Dispose of the result once the bytes are written. `quota` is the tenant's, if the caller knows it. */
  async reserve(tenantId: string, bytes: number, quota = Infinity): Promise<Disposable> {
    const roomIn = ({ used, most }: Reading) =>
      Math.min(most, quota) - used - (this.#reserved.get(tenantId) ?? 0) - bytes;
    const latest = this.#latest.get(tenantId);
    const isSafe = latest && performance.now() - latest.at < FRESH_MS && roomIn(latest) > HEADROOM;
    const reading = isSafe ? latest : await this.#read(tenantId);
    if (roomIn(reading) < 0) throw overBudget(Math.min(reading.most, quota));
    this.#add(tenantId, bytes);
    return {
      [Symbol.dispose]: () => {
        this.#add(tenantId, -bytes);
        // A reading that is under way may have been taken before these bytes were written.
        for (const each of [this.#latest.get(tenantId), this.#reading.get(tenantId)?.written])
          if (each) each.used += bytes;
      },
    };
  }

  #add(tenantId: string, bytes: number): void {
    const reserved = (this.#reserved.get(tenantId) ?? 0) + bytes;
    if (reserved > 0) this.#reserved.set(tenantId, reserved);
    else this.#reserved.delete(tenantId);
  }

  /** Concurrent callers share one query. */
  #read(tenantId: string): Promise<Reading> {
    let reading = this.#reading.get(tenantId);
    if (!reading) {
      const written = { used: 0 };
      reading = {
        written,
        done: this.#measure(tenantId, written).finally(() => this.#reading.delete(tenantId)),
      };
      this.#reading.set(tenantId, reading);
    }
    return reading.done;
  }

  async #measure(tenantId: string, written: { used: number }): Promise<Reading> {
    const usage = (await storageOf(this.#query, [tenantId], this.limits)).get(tenantId);
    const used = (usage ? keptBytes(usage) : 0) + written.used;
    const reading = { at: performance.now(), used, most: usage?.most ?? Infinity };
    if (this.#latest.size >= MOST_READINGS) this.#latest.clear();
    this.#latest.set(tenantId, reading);
    return reading;
  }
}
