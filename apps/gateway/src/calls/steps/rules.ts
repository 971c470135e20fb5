import { setImmediate as nextTurn } from 'node:timers/promises';
import { ATTR } from '@berth/contracts';
import { Injectable } from '@nestjs/common';
import { Budget, WORK } from '../../servers/policy/cel.ts';
import { misleadingArgument } from '../../servers/policy/misleading-arguments.ts';
import {
  type RuleInput,
  denialOf,
  type RuleSet,
  type Ruling,
  rulingsOf,
} from '../../servers/policy/rule-set.ts';
import { hasToolPolicies } from '../../servers/policy/tool-policy.ts';
import { argumentsOf, type Call, type Next, type Step } from '../call.ts';
import { denied, type Outcome } from '../server-call.ts';
import { callerKeyOf, SeenLabels } from '../tasks/seen-labels.ts';

/** Lets the first rule that matches deny the call, or have it wait for a person. */
@Injectable()
export class Rules implements Step {
  /** By tenant: resolves when its latest expensive evaluation has ended. */
  readonly #turns = new Map<string, Promise<unknown>>();

  constructor(private readonly seen: SeenLabels) {}

  appliesTo = hasToolPolicies;

  run(call: Call, next: Next): Outcome | Promise<Outcome> {
    const { toolPolicy: policy, continuation, server, request } = call;
    // A call that returns with answers has passed the rules already, and its own labels must not count against it.
    if (!policy || continuation || policy.rules.length === 0) return next(call);
    const { rules, definition } = policy;
    for (const set of rules) {
      const fault =
        set.arguments.size > 0 &&
        misleadingArgument(argumentsOf(call), definition?.inputSchema, set.arguments);
      if (fault) return denied(`${fault}, because a rule of the server's policy reads it.`);
    }
    if (!rules.some(({ reads }) => reads.has('seen'))) return this.#evaluate(call, rules, [], next);
    const seen = this.seen.of(server.project.tenantId, callerKeyOf(request.caller));
    return Array.isArray(seen)
      ? this.#evaluate(call, rules, seen, next)
      : seen.then((labels) => this.#evaluate(call, rules, labels, next));
  }

  #evaluate(call: Call, rules: RuleSet[], seen: string[], next: Next): Outcome | Promise<Outcome> {
    const input = { args: argumentsOf(call), caller: call.request.caller, seen };
    const budget = new Budget(WORK.light);
    const rulings = rulingsOf(rules, input, budget);
    return budget.isSpent
      ? this.#evaluateLater(call.server.project.tenantId, rules, input).then((all) =>
          this.#apply(call, all, seen, next),
        )
      : this.#apply(call, rulings, seen, next);
  }

  /** Runs one expensive evaluation per tenant in each turn of the event loop, so that a burst delays no other tenant. */
  #evaluateLater(tenantId: string, rules: RuleSet[], input: RuleInput): Promise<Ruling[]> {
    const rulings = Promise.resolve(this.#turns.get(tenantId))
      .then(() => nextTurn())
      .then(() => rulingsOf(rules, input, new Budget(WORK.most)));
    const end: Promise<unknown> = Promise.allSettled([rulings]).then(
      () => this.#turns.get(tenantId) === end && this.#turns.delete(tenantId),
    );
    this.#turns.set(tenantId, end);
    return rulings;
  }

  #apply(call: Call, rulings: Ruling[], seen: string[], next: Next): Outcome | Promise<Outcome> {
    const [ruling] = rulings;
    if (!ruling) return next(call);
    const { server, rule, outcome } = ruling;
    call.span?.note({
      [ATTR.rule]: server === call.server.slug ? rule.name : `${rule.name} of ${server}`,
      [ATTR.decision]: outcome,
      ...(seen.length > 0 && { [ATTR.seen]: seen.join(' ') }),
    });
    if (outcome === 'deny') return denied(denialOf(ruling));
    if (outcome === 'approve') call.approvalRules = rulings.filter((each) => each.outcome === 'approve');
    return next(call);
  }
}
