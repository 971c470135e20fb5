import { type Caller, identityOf, type JsonObject, type Rule } from '@berth/contracts';
import { LRUCache } from 'lru-cache';
import { asCel, Budget, WORK } from './cel.ts';
import { type Condition, conditionOf, type Facts, UNKNOWN, type Variable } from './condition.ts';

export type NamedRule = Rule & { name: string };

export interface Ruling {
  /** The slug of the server whose policy has the rule. */
  server: string;
  rule: NamedRule;
  outcome: Rule['then'];
  /** Why the rule could not be evaluated. The outcome is then `deny`. */
  fault?: string;
}

export interface RuleInput {
  args: JsonObject;
  caller: Caller;
  seen: string[];
}

const factsAbout = (caller: Caller) => ({
  id: identityOf(caller),
  kind: caller.kind,
  name: caller.name,
  email: caller.email ?? '',
  groups: caller.groups ?? [],
  scopes: caller.scopes,
});

export const callerFacts = (caller: Caller) => asCel(factsAbout(caller));

/** A rule that can still match. `condition` is undefined if it always matches. */
interface OpenRule {
  rule: NamedRule;
  condition: Condition | undefined;
}

/** Drops the rules that cannot match for any value of the unknown facts, and those after a rule that always matches. */
function narrowed(rules: OpenRule[], facts: Facts): OpenRule[] {
  const budget = new Budget(WORK.light);
  const open: OpenRule[] = [];
  for (const each of rules) {
    const settled = each.condition?.test(facts, budget) ?? true;
    if (settled === true) return [...open, { rule: each.rule, condition: undefined }];
    if (settled !== false) open.push(each);
  }
  return open;
}

/** The rules that remain for one caller and one set of seen labels. */
interface NarrowedRules {
  rules: OpenRule[];
  facts: Facts;
}

/** A caller's next call seldom differs in more than its arguments. */
const narrowedByCaller = new LRUCache<string, NarrowedRules>({
  maxSize: 2_000_000,
  sizeCalculation: (_, key) => key.length,
});
let setsMade = 0;

export class RuleSet {
  readonly reads = new Set<Variable>();
  readonly arguments = new Set<string>();
  readonly #id = setsMade++;
  readonly #anyone: NarrowedRules;

  /** Conditions that depend only on the tool are evaluated once, here. */
  constructor(
    private readonly server: string,
    rules: NamedRule[],
    tool: JsonObject,
  ) {
    const facts = { tool: asCel(tool), args: UNKNOWN, caller: UNKNOWN, seen: UNKNOWN };
    const all = rules.map((rule) => ({
      rule,
      condition: rule.when?.trim() ? conditionOf(rule.when) : undefined,
    }));
    this.#anyone = { facts, rules: narrowed(all, facts) };
    for (const { condition } of this.#anyone.rules) {
      for (const variable of condition?.reads ?? []) this.reads.add(variable);
      for (const name of condition?.arguments ?? []) this.arguments.add(name);
    }
  }

  get isEmpty(): boolean {
    return this.#anyone.rules.length === 0;
  }

  decide({ args, caller, seen }: RuleInput, budget: Budget): Ruling | undefined {
    const { server, reads } = this;
    const open = reads.has('caller') || reads.has('seen') ? this.#narrowedFor(caller, seen) : this.#anyone;
    let facts: Facts | undefined;
    for (const { rule, condition } of open.rules) {
      if (condition?.cannotMatch(args, budget)) continue;
      facts ??= { ...open.facts, args: reads.has('args') ? asCel(args) : undefined };
      const matches = condition?.test(facts, budget) ?? true;
      if (matches === true) return { server, rule, outcome: rule.then };
      if (matches !== false) return { server, rule, outcome: 'deny', fault: matches.message.slice(0, 200) };
    }
    return undefined;
  }

  #narrowedFor(caller: Caller, seen: string[]): NarrowedRules {
    const about = factsAbout(caller);
    const key = JSON.stringify([this.#id, Object.values(about), seen]);
    let open = narrowedByCaller.get(key);
    if (!open) {
      const facts = { ...this.#anyone.facts, caller: asCel(about), seen: asCel(seen) };
      narrowedByCaller.set(key, (open = { facts, rules: narrowed(this.#anyone.rules, facts) }));
    }
    return open;
  }
}

const STRICTEST_FIRST = ['deny', 'approve', 'allow'];

/** One ruling from each policy that has a matching rule, the strictest first. */
export function rulingsOf(sets: RuleSet[], input: RuleInput, budget: Budget): Ruling[] {
  const rulings: Ruling[] = [];
  for (const set of sets) {
    const ruling = set.decide(input, budget);
    if (ruling) rulings.push(ruling);
  }
  return rulings.sort((a, b) => STRICTEST_FIRST.indexOf(a.outcome) - STRICTEST_FIRST.indexOf(b.outcome));
}

export function denialOf({ server, rule, fault }: Ruling): string {
  if (fault)
    return `The policy of "${server}" denies this call, because ${JSON.stringify(rule.name)} could not be checked: ${fault}.`;
  return rule.message || `The policy of "${server}" denies this call (${rule.name}).`;
}
