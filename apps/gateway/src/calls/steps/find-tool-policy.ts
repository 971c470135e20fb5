import { Injectable } from '@nestjs/common';
import { hasToolPolicies, type ToolPolicy, toolPolicyOf } from '../../servers/policy/tool-policy.ts';
import { Backends } from '../backends.ts';
import type { Call, Next, Step } from '../call.ts';
import { type Outcome, unknownTool } from '../server-call.ts';

/** Finds the policies for the tool: the server's own, and that of a composed server which passed the call on. */
@Injectable()
export class FindToolPolicy implements Step {
  constructor(private readonly backends: Backends) {}

  appliesTo = hasToolPolicies;

  run(call: Call, next: Next): Outcome | Promise<Outcome> {
    const { server, target } = call;
    if (!target) return next(call);
    return server.tools.get(target.name)?.definition
      ? this.#pass(call, toolPolicyOf(server, target.name), next)
      : this.#withAddedTool(call, target.name, next);
  }

  /** Requires a listed name. A server may also accept others, such as `DROP` for `drop`, which would bypass the rules. */
  async #withAddedTool(call: Call, name: string, next: Next): Promise<Outcome> {
    const tools = await this.backends.of(call.server).list(call, 'tools/list');
    if (!Array.isArray(tools)) return tools;
    const listed = tools.find((tool) => tool.name === name);
    return await this.#pass(call, listed && toolPolicyOf(call.server, name, listed), next);
  }

  #pass(call: Call, policy: ToolPolicy | undefined, next: Next): Outcome | Promise<Outcome> {
    if (!policy?.isOfferedTo(call.request.caller)) return unknownTool(String(call.calledAs));
    call.toolPolicy = policy;
    return next(call);
  }
}
