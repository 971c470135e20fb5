import { type Cluster, type Count, repeat, type Repeating } from '@berth/cluster';
import { PrismaClient } from '@berth/db';
import type { Telemetry } from '@berth/telemetry';
import { Inject, Injectable, type OnModuleDestroy } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { CLUSTER, TELEMETRY } from '../../core/dependencies.ts';

const DAY_MS = 86_400_000;
const SAVE_EVERY_MS = 1000;
const NOTE_EVERY_MS = 50;

interface Counter {
  key: string;
  tenantId: string;
  day: number;
  leftMs: number;
}

export const today = () => Math.floor(Date.now() / DAY_MS);

/**
 * Counts from midnight UTC, on all nodes together. The counts are copied to the database every second and
 * on stopping, and put back after a restart or when Redis has been emptied.
 */
@Injectable()
export class DailyCounts implements OnModuleDestroy {
  readonly #restored = new LRUCache<string, Promise<void>>({ max: 100_000 });
  readonly #unsaved = new Map<string, { tenantId: string; day: number; count: number }>();
  /** Calls that have not been added yet, by tenant. */
  readonly #noted = new Map<string, number>();
  readonly #saving: Repeating;
  readonly #onError: (error: unknown) => void;

  constructor(
    private readonly prisma: PrismaClient,
    @Inject(CLUSTER) private readonly cluster: Cluster,
    @Inject(TELEMETRY) { log }: Telemetry,
  ) {
    cluster.bus.onGap(() => this.#restored.clear());
    this.#onError = (err) => log.error({ err }, 'could not save daily counts');
    this.#saving = repeat(SAVE_EVERY_MS, () => this.#save(), this.#onError);
  }

  async onModuleDestroy(): Promise<void> {
    await this.#saving.stop();
    await this.#save().catch(this.#onError);
  }

  /** Counts a call that has no daily limit, in the next batch. A batch that fails is dropped. */
  noteCall(tenantId: string): void {
    if (this.#noted.size === 0) setTimeout(() => void this.#addNoted(), NOTE_EVERY_MS).unref();
    this.#noted.set(tenantId, (this.#noted.get(tenantId) ?? 0) + 1);
  }

  /** Hits above `most` are not kept, so that refused calls do not count against a limit that is raised later. */
  async hit(tenantId: string, name: string, most: number): Promise<Count> {
    if (this.#noted.has(tenantId)) await this.#addNoted();
    const counter = await this.#counterOf(tenantId, name);
    const hit = await this.cluster.counters.hit(counter.key, counter.leftMs);
    if (hit.count > most) await this.cluster.counters.giveBack(counter.key);
    else this.#keep(counter, hit.count);
    return hit;
  }

  /** May lack the last second of other nodes' counts. */
  async read(tenantId: string, name: string): Promise<number> {
    await this.#save();
    return (
      (await this.prisma.dailyCount.findUnique({ where: { key: `${tenantId}:${name}:${today()}` } }))
        ?.count ?? 0
    );
  }

  async #counterOf(tenantId: string, name: string): Promise<Counter> {
    const day = today();
    const key = `${tenantId}:${name}:${day}`;
    const leftMs = (day + 1) * DAY_MS - Date.now();
    await this.#restore(key, leftMs);
    return { key, tenantId, day, leftMs };
  }

  #keep({ key, tenantId, day }: Counter, count: number): void {
    if (count > (this.#unsaved.get(key)?.count ?? 0)) this.#unsaved.set(key, { tenantId, day, count });
  }

  async #addNoted(): Promise<void> {
    const adding = [...this.#noted].map(async ([tenantId, calls]) => {
      const counter = await this.#counterOf(tenantId, 'calls');
      this.#keep(counter, await this.cluster.counters.add(counter.key, counter.leftMs, calls));
    });
    this.#noted.clear();
    await Promise.allSettled(adding);
  }

  #restore(key: string, leftMs: number): Promise<void> {
    let restored = this.#restored.get(key);
    if (!restored) {
      restored = this.prisma.dailyCount
        .findUnique({ where: { key } })
        .then((saved) => (saved ? this.cluster.counters.raise(key, leftMs, saved.count) : undefined));
      this.#restored.set(key, restored);
      restored.catch(() => this.#restored.delete(key));
    }
    return restored;
  }

  async #save(): Promise<void> {
    await this.#addNoted();
    if (this.#unsaved.size === 0) return;
    const rows = [...this.#unsaved].map(([key, row]) => ({ key, ...row }));
    // The counts of a tenant that is being deleted stay for a later run, since the deletion may be undone.
    const skipped = await this.prisma.$queryRaw<{ key: string }[]>`
      WITH given AS (
        SELECT r.* FROM json_to_recordset(${JSON.stringify(rows)}::json) AS r (key text, "tenantId" text, day int, count int)
        JOIN tenants ON id = "tenantId"
      ), saved AS (
        INSERT INTO daily_counts (key, tenant_id, day, count) SELECT key, "tenantId", day, count FROM given
        WHERE EXISTS (SELECT FROM tenants WHERE id = "tenantId" FOR KEY SHARE SKIP LOCKED) ORDER BY key
        ON CONFLICT (key) DO UPDATE SET count = greatest(daily_counts.count, excluded.count) RETURNING key
      )
      SELECT key FROM given EXCEPT SELECT key FROM saved`;
    const later = new Set(skipped.map(({ key }) => key));
    for (const { key, count } of rows)
      if (!later.has(key) && this.#unsaved.get(key)?.count === count) this.#unsaved.delete(key);
  }
}
