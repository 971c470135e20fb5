import { Injectable } from '@nestjs/common';
import { CallQuota } from '../../accounts/quotas/call-quota.ts';
import type { LiveServer } from '../../servers/live-server.ts';
import type { Call, Next, Step } from '../call.ts';
import type { Outcome } from '../server-call.ts';

const COUNTED = new Set(['tools/call', 'resources/read', 'prompts/get']);

/** Counts a call against its tenant's quotas. A composed server's calls are counted at the member. */
@Injectable()
export class Quota implements Step {
  constructor(private readonly quota: CallQuota) {}

  appliesTo = ({ members, isBuiltIn }: LiveServer) => !members && !isBuiltIn;

  async run(call: Call, next: Next): Promise<Outcome> {
    const { server, request, isCounted } = call;
    if (COUNTED.has(request.method) && !isCounted)
      await this.quota.count(server.project.tenantId, server.tenant.quotas);
    return await next(call);
  }
}
