import type { Cluster, Count } from '@berth/cluster';
import type { Quotas } from '@berth/contracts';
import { PrismaClient } from '@berth/db';
import { Inject, Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { CLUSTER } from '../../core/dependencies.ts';
import { overLimit } from '../../core/errors.ts';
import { DailyCounts } from './daily-counts.ts';
import { nearPoint, warnIfNear } from './near-quota.ts';

const MINUTE_MS = 60_000;

function refusePast(most: number, period: 'minute' | 'day', { count, resetsInMs }: Count): void {
  if (count <= most) return;
  const cause = `Over the tenant's quota of ${most} calls a ${period} (calls_per_${period})`;
  throw overLimit(cause, resetsInMs, 'quota_exceeded');
}

@Injectable()
export class CallQuota {
  /** By tenant: the daily quota that it has been warned of today. */
  readonly #warned = new LRUCache<string, number>({ max: 10_000 });

  constructor(
    private readonly prisma: PrismaClient,
    @Inject(CLUSTER) private readonly cluster: Cluster,
    private readonly daily: DailyCounts,
  ) {}

  async count(tenantId: string, quotas: Quotas): Promise<void> {
    const { calls_per_minute: perMinute, calls_per_day: perDay } = quotas;
    if (perMinute !== undefined)
      refusePast(perMinute, 'minute', await this.cluster.counters.hit(`${tenantId}:calls`, MINUTE_MS));
    // Counted even without a quota, in case one is set later in the day.
    if (perDay === undefined) return this.daily.noteCall(tenantId);
    const hit = await this.daily.hit(tenantId, 'calls', perDay);
    if (hit.count >= nearPoint(perDay) && this.#warned.get(tenantId) !== perDay) {
      this.#warned.set(tenantId, perDay, { ttl: hit.resetsInMs });
      // Not awaited. If the warning fails, the next call tries again.
      warnIfNear(this.prisma, tenantId, 'calls_per_day', hit.count, perDay).catch(() =>
        this.#warned.delete(tenantId),
      );
    }
    refusePast(perDay, 'day', hit);
  }
}
