import { type Caller, identityOf, type JsonObject, type Rule } from '@berth/contracts';
import { asCel, Budget, WORK } from './cel.ts';
import { type Condition, conditionOf, type Facts, UNKNOWN, type Variable } from './condition.ts';

export type NamedRule = Rule & { name: string };

export interface Ruling {
  /** The slug of the server whose policy has the rule. */
  server: string;
  rule: NamedRule;
  outcome: Rule['then'];
  /** Why the rule had no answer. The outcome is then `deny`. */
  fault?: string;
}

export interface Circumstances {
  args: JsonObject;
  caller: Caller;
  seen: string[];
}

export const callerFacts = (caller: Caller) =>
  asCel({
    id: identityOf(caller),
    kind: caller.kind,
    name: caller.name,
    email: caller.email ?? '',
    groups: caller.groups ?? [],
    scopes: caller.scopes,
  });

/** The rules of one policy that can match one tool. */
export class RuleSet {
  readonly reads = new Set<Variable>();
  /** The arguments that its conditions name. */
  readonly arguments = new Set<string>();
  readonly #rules: { rule: NamedRule; condition: Condition | undefined }[] = [];
  readonly #tool: Facts['tool'];

  /** What the tool alone settles is settled here, once. */
  constructor(
    private readonly server: string,
    rules: NamedRule[],
    tool: JsonObject,
  ) {
    this.#tool = asCel(tool);
    const facts = { tool: this.#tool, args: UNKNOWN, caller: UNKNOWN, seen: UNKNOWN };
    const budget = new Budget(WORK.light);
    for (const rule of rules) {
      const condition = rule.when?.trim() ? conditionOf(rule.when) : undefined;
      const settled = condition?.test(facts, budget) ?? true;
      if (settled === false) continue;
      this.#rules.push({ rule, condition: settled === true ? undefined : condition });
      if (settled === true) break;
      for (const variable of condition?.reads ?? []) this.reads.add(variable);
      for (const name of condition?.arguments ?? []) this.arguments.add(name);
    }
  }

  get isEmpty(): boolean {
    return this.#rules.length === 0;
  }

  /** By the first rule that matches. Undefined if none does. */
  decide({ args, caller, seen }: Circumstances, budget: Budget): Ruling | undefined {
    const { server, reads } = this;
    const facts = {
      tool: this.#tool,
      args: reads.has('args') ? asCel(args) : undefined,
      caller: reads.has('caller') ? callerFacts(caller) : undefined,
      seen: reads.has('seen') ? asCel(seen) : undefined,
    };
    for (const { rule, condition } of this.#rules) {
      const matches = condition?.test(facts, budget) ?? true;
      if (matches === true) return { server, rule, outcome: rule.then };
      if (matches !== false) return { server, rule, outcome: 'deny', fault: matches.message.slice(0, 200) };
    }
    return undefined;
  }
}

const STRICTEST_FIRST = ['deny', 'approve', 'allow'];

/** Each policy has its say, the strictest first. */
export function rulingsOf(sets: RuleSet[], circumstances: Circumstances, budget: Budget): Ruling[] {
  const rulings: Ruling[] = [];
  for (const set of sets) {
    const ruling = set.decide(circumstances, budget);
    if (ruling) rulings.push(ruling);
  }
  return rulings.sort((a, b) => STRICTEST_FIRST.indexOf(a.outcome) - STRICTEST_FIRST.indexOf(b.outcome));
}

export function denialOf({ server, rule, fault }: Ruling): string {
  if (fault)
    return `The policy of "${server}" denies this call, because ${JSON.stringify(rule.name)} could not be checked: ${fault}.`;
  return rule.message || `The policy of "${server}" denies this call (${rule.name}).`;
}
