import { type Cluster, type Count, repeat, type Repeating } from '@berth/cluster';
import type { PrismaClient } from '@berth/db';
import type { Telemetry } from '@berth/telemetry';
import { Inject, Injectable, type OnModuleDestroy } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { CLUSTER, PRISMA, TELEMETRY } from '../../core/dependencies.ts';

const DAY_MS = 86_400_000;
const SAVE_EVERY_MS = 1000;

export const today = () => Math.floor(Date.now() / DAY_MS);

/**
 * Counts from midnight UTC, on all nodes together. The counts are copied to the database every second and
 * on stopping, and put back after a restart or when Redis has been emptied.
 */
@Injectable()
export class DailyCounts implements OnModuleDestroy {
  readonly #restored = new LRUCache<string, Promise<void>>({ max: 100_000 });
  readonly #unsaved = new Map<string, { tenantId: string; day: number; count: number }>();
  readonly #saving: Repeating;
  readonly #onError: (error: unknown) => void;

  constructor(
    @Inject(PRISMA) private readonly prisma: PrismaClient,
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

  /** Counts a hit that no limit applies to. Nobody waits for it, and it is left out if it cannot be counted. */
  note(tenantId: string, name: string): void {
    this.hit(tenantId, name, Infinity).catch(() => {});
  }

  /** Hits past `most` are not kept, so that raising a limit gives back what was refused. */
  async hit(tenantId: string, name: string, most: number): Promise<Count> {
    const day = today();
    const key = `${tenantId}:${name}:${day}`;
    const leftMs = (day + 1) * DAY_MS - Date.now();
    await this.#restore(key, leftMs);
    const hit = await this.cluster.counters.hit(key, leftMs, most === Infinity ? most : undefined);
    if (hit.count > most) await this.cluster.counters.giveBack(key);
    else if (hit.count > (this.#unsaved.get(key)?.count ?? 0))
      this.#unsaved.set(key, { tenantId, day, count: hit.count });
    return hit;
  }

  /** Other nodes' last second may be missing. */
  async read(tenantId: string, name: string): Promise<number> {
    await this.#save();
    return (
      (await this.prisma.dailyCount.findUnique({ where: { key: `${tenantId}:${name}:${today()}` } }))
        ?.count ?? 0
    );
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
    if (this.#unsaved.size === 0) return;
    const rows = [...this.#unsaved].map(([key, row]) => ({ key, ...row }));
    await this.prisma.$executeRaw`
      INSERT INTO daily_counts (key, tenant_id, day, count)
      SELECT key, "tenantId", day, count
      FROM json_to_recordset(${JSON.stringify(rows)}::json) AS r (key text, "tenantId" text, day int, count int)
      WHERE EXISTS (SELECT FROM tenants WHERE id = "tenantId") ORDER BY key
      ON CONFLICT (key) DO UPDATE SET count = greatest(daily_counts.count, excluded.count)`;
    for (const { key, count } of rows) if (this.#unsaved.get(key)?.count === count) this.#unsaved.delete(key);
  }
}
