import { setTimeout as sleep } from 'node:timers/promises';
import type { Cluster } from '@berth/cluster';
import { type BerthError, type Caller, identityOf, type Settings } from '@berth/contracts';
import { Inject, Injectable } from '@nestjs/common';
import { CLUSTER, SETTINGS } from '../core/dependencies.ts';
import { overLimit } from '../core/errors.ts';
import type { LiveServer } from '../servers/live-server.ts';

const MINUTE_MS = 60_000;
/**
 * After this many refusals in a window, further ones are delayed, so that a client's retry loop cannot use up
 * the gateway.
 */
const QUICK_REFUSALS = 200;
const SLOW_REFUSAL_MS = 250;

/** Counts callers' requests to servers, on all gateways together. */
@Injectable()
export class RateLimits {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    @Inject(CLUSTER) private readonly cluster: Cluster,
  ) {}

  /** Resolves to the refusal, past the limit. */
  async count(server: LiveServer, caller: Caller, isControl = false): Promise<BerthError | undefined> {
    const limit =
      server.settings.rate_limit.per_caller_per_minute ?? this.settings.limits.per_caller_per_minute;
    const key = `${server.id}:${caller.rateKey ?? identityOf(caller)}${isControl ? ':upkeep' : ''}`;
    const { count, resetsInMs } = await this.cluster.counters.hit(key, MINUTE_MS, limit);
    if (count <= limit) return undefined;
    if (count - limit > QUICK_REFUSALS) await sleep(SLOW_REFUSAL_MS);
    return overLimit(`Over the rate limit of ${limit} requests a minute (per_caller_per_minute)`, resetsInMs);
  }

  /**
   * Counts a 2025 client's streams, answers and cancellations, and throws past the limit. They are counted
   * separately, so that a caller who has used up its requests can still finish or cancel them.
   */
  async countControl(server: LiveServer, caller: Caller): Promise<void> {
    const refusal = await this.count(server, caller, true);
    if (refusal) throw refusal;
  }
}
