import { Injectable } from '@nestjs/common';
import { RequestMetrics } from '../../core/request-metrics.ts';
import type { Call, Next, Step } from '../call.ts';
import { RateLimits } from '../rate-limits.ts';
import type { Outcome } from '../server-call.ts';

@Injectable()
export class RateLimit implements Step {
  constructor(
    private readonly limits: RateLimits,
    private readonly metrics: RequestMetrics,
  ) {}

  async run(call: Call, next: Next): Promise<Outcome> {
    const { server, request, isControl } = call;
    const refusal = await this.limits.count(server, request.caller, isControl);
    // A built-in server has no span. Other refusals are counted when their span ends.
    if (refusal) throw server.isBuiltIn ? this.metrics.countRefusal(refusal) : refusal;
    return await next(call);
  }
}
