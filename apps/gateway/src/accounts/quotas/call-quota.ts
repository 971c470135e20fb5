import type { Cluster, Count } from '@berth/cluster';
import { BerthError, type Quotas } from '@berth/contracts';
import { Inject, Injectable } from '@nestjs/common';
import { CLUSTER } from '../../core/dependencies.ts';
import { DailyCounts } from './daily-counts.ts';

const MINUTE_MS = 60_000;

function refusePast(most: number, period: 'minute' | 'day', { count, resetsInMs }: Count): void {
  if (count <= most) return;
  const retryAfterSeconds = Math.max(1, Math.ceil(resetsInMs / 1000));
  throw new BerthError(
    'quota_exceeded',
    `Over the tenant's quota of ${most} calls a ${period} (calls_per_${period}). Try again in ${retryAfterSeconds} s.`,
    { retryAfterSeconds, status: 429 },
  );
}

@Injectable()
export class CallQuota {
  constructor(
    @Inject(CLUSTER) private readonly cluster: Cluster,
    private readonly daily: DailyCounts,
  ) {}

  /** Throws past a quota. */
  async count(tenantId: string, quotas: Quotas): Promise<void> {
    const { calls_per_minute: perMinute, calls_per_day: perDay } = quotas;
    if (perMinute !== undefined)
      refusePast(perMinute, 'minute', await this.cluster.counters.hit(`${tenantId}:calls`, MINUTE_MS));
    // Counted without a quota too, for one that is set later in the day.
    if (perDay === undefined) this.daily.noteCall(tenantId);
    else refusePast(perDay, 'day', await this.daily.hit(tenantId, 'calls', perDay));
  }
}
