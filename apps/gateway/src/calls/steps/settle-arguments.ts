import { isDeepStrictEqual } from 'node:util';
import type { JsonObject } from '@berth/contracts';
import { Injectable } from '@nestjs/common';
import { withFixed } from '../../servers/policy/misleading-arguments.ts';
import { hasToolPolicies, type ToolPolicy } from '../../servers/policy/tool-policy.ts';
import { argumentsOf, type Call, changeParams, type Next, type Step } from '../call.ts';
import { CallFilters } from '../call-filters.ts';
import { denied, type Outcome } from '../server-call.ts';

const fixedIn = (args: JsonObject, { fixed, definition }: ToolPolicy) =>
  withFixed(args, fixed, definition?.inputSchema);

@Injectable()
export class SettleArguments implements Step {
  constructor(private readonly filters: CallFilters) {}

  appliesTo = hasToolPolicies;

  run(call: Call, next: Next): Outcome | Promise<Outcome> {
    const { toolPolicy: policy } = call;
    if (!policy) return next(call);
    const given = argumentsOf(call);
    const settled = fixedIn(given, policy);
    if (call.isBeingApproved)
      return isDeepStrictEqual(settled, given)
        ? next(call)
        : denied("The tool's fixed arguments have changed since the call was made.");
    if (settled !== given) changeParams(call, { arguments: settled });
    return policy.filters.arguments.length > 0 ? this.#filtered(call, policy, next) : next(call);
  }

  async #filtered(call: Call, policy: ToolPolicy, next: Next): Promise<Outcome> {
    const verdict = await this.filters.ofArguments(call, policy);
    if ('failure' in verdict) return verdict;
    changeParams(call, { arguments: fixedIn(verdict.value, policy) });
    return await next(call);
  }
}
