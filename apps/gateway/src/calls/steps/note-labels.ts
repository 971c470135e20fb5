import { Injectable } from '@nestjs/common';
import { hasToolPolicies } from '../../servers/policy/tool-policy.ts';
import type { Call, Next, Step } from '../call.ts';
import type { Outcome } from '../server-call.ts';
import { callerKeyOf, SeenLabels } from '../tasks/seen-labels.ts';

@Injectable()
export class NoteLabels implements Step {
  constructor(private readonly seen: SeenLabels) {}

  appliesTo = hasToolPolicies;

  run(call: Call, next: Next): Outcome | Promise<Outcome> {
    const labels = call.toolPolicy?.labels;
    // A call that needs approval passes this step again when it is approved.
    return labels?.length && (!call.approvalRules || call.isBeingApproved)
      ? this.#around(call, labels, next)
      : next(call);
  }

  async #around(call: Call, labels: string[], next: Next): Promise<Outcome> {
    const [tenantId, key] = [call.server.project.tenantId, callerKeyOf(call.request.caller)];
    if (!this.seen.isNoted(tenantId, key, labels)) await this.seen.note(tenantId, key, labels);
    const release = this.seen.hold(tenantId, key, labels);
    try {
      return await next(call);
    } finally {
      release();
    }
  }
}
