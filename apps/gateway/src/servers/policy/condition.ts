import { celError, type CelInput, isCelError, parse, plan } from '@bufbuild/cel';
import { type Expr, ExprSchema } from '@bufbuild/cel-spec/cel/expr/syntax_pb.js';
import { create } from '@bufbuild/protobuf';
import { LRUCache } from 'lru-cache';
import { type Budget, ENVIRONMENT, LOOP, sizeOfPattern, withBudget } from './cel.ts';
import { childrenOf, isField, nameOf, sizeOf, textOf, textsIn } from './expressions.ts';
import { type MismatchCheck, mismatchCheckOf } from './mismatch-check.ts';

const LARGEST_PATTERN = 2000;

/** What a condition can name. Where the fields are known, a misspelt one is refused. */
const FIELDS: Record<string, string[] | undefined> = {
  args: undefined,
  tool: ['name', 'annotations', 'labels'],
  caller: ['id', 'kind', 'name', 'email', 'groups', 'scopes'],
  seen: [],
};
const TYPES = new Set([
  'bool',
  'bytes',
  'double',
  'int',
  'list',
  'map',
  'null_type',
  'string',
  'type',
  'uint',
]);
/** The planner has these built in. */
const FORMS = new Set(['_&&_', '_||_', '_?_:_', '_[_]', '@not_strictly_false']);
const COMPARISONS = new Set(['_==_', '_!=_', '@in']);

export type Variable = 'args' | 'tool' | 'caller' | 'seen';
export type Facts = Partial<Record<Variable, CelInput>>;

/** For a variable that is not known yet. CEL's logic still gives an answer where the rest settles it. */
export const UNKNOWN = celError('not known') as unknown as CelInput;

export class ConditionError extends Error {
  constructor(text: string, offset: number, cause: string) {
    const lines = text.slice(0, offset).split('\n');
    super(`line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}: ${cause}`);
  }
}

function patternFault(expr: Expr | undefined): string | undefined {
  const pattern = textOf(expr);
  if (pattern === undefined) return 'the pattern of `matches` must be written out, in quotes';
  try {
    return sizeOfPattern(pattern) > LARGEST_PATTERN
      ? 'the pattern is too large. Use smaller counts'
      : undefined;
  } catch (error) {
    return `the pattern is not RE2: ${(error as Error).message}`;
  }
}

function meteredRange(range: Expr, nodes: number): Expr {
  const size = create(ExprSchema, {
    exprKind: { case: 'constExpr', value: { constantKind: { case: 'int64Value', value: BigInt(nodes) } } },
  });
  return create(ExprSchema, {
    exprKind: { case: 'callExpr', value: { function: LOOP, args: [range, size] } },
  });
}

function parsed(text: string) {
  try {
    return parse(text);
  } catch (error) {
    const { location, found } = error as { location?: { start: { offset: number } }; found?: string | null };
    const cause = found
      ? `CEL cannot be read on from ${JSON.stringify(found)}`
      : 'the expression is not complete';
    throw new ConditionError(
      text,
      location?.start.offset ?? 0,
      location ? cause : 'this is not CEL, or nests too deeply',
    );
  }
}

export class Condition {
  readonly reads = new Set<Variable>();
  readonly arguments = new Set<string>();
  /** The texts that it compares `tool.name` with, and those that it looks for in `caller.groups`. */
  readonly tools = new Set<string>();
  readonly groups = new Set<string>();
  readonly cannotMatch: MismatchCheck;
  readonly #run: (facts: Facts) => unknown;
  readonly #positions: Record<string, number>;

  /** Throws `ConditionError`. */
  constructor(private readonly text: string) {
    const { expr, sourceInfo } = parsed(text);
    this.#positions = sourceInfo?.positions ?? {};
    this.#prepare(expr, []);
    this.cannotMatch = mismatchCheckOf(expr);
    this.#run = plan(ENVIRONMENT, expr) as (facts: Facts) => unknown;
  }

  /** Returns an error if the condition cannot be evaluated. The message quotes no argument, because traces keep it. */
  test(facts: Facts, budget: Budget): boolean | Error {
    const value = withBudget(budget, () => this.#run(facts));
    if (budget.isSpent) return new Error('it takes too much work on these arguments');
    if (typeof value === 'boolean') return value;
    if (!isCelError(value)) return new Error('it gives something other than true or false');
    const missing = /^field not found: (.+)$/.exec(value.message)?.[1];
    if (missing !== undefined && this.text.includes(missing)) return new Error(`\`${missing}\` is missing`);
    return /^(found no matching overload|type mismatch)/.test(value.message)
      ? value
      : new Error('a value is not of the form that it expects');
  }

  /** Checks names, records what the condition reads, and meters its loops. `bound` are the loop variables in scope. */
  #prepare(expr: Expr | undefined, bound: string[]): void {
    if (!expr) return;
    const fault = this.#faultOf(expr, bound);
    if (fault) throw new ConditionError(this.text, this.#positions[String(expr.id)] ?? 0, fault);
    const { case: kind, value } = expr.exprKind;
    if (kind === 'callExpr' && COMPARISONS.has(value.function)) this.#noteNames(value.args);
    if (kind !== 'comprehensionExpr') return childrenOf(expr).forEach((child) => this.#prepare(child, bound));
    const [range, ...body] = childrenOf(expr);
    this.#prepare(range, bound);
    for (const child of body) this.#prepare(child, [...bound, value.iterVar, value.accuVar]);
    if (range) value.iterRange = meteredRange(range, sizeOf(value.loopCondition) + sizeOf(value.loopStep));
  }

  #noteNames(sides: Expr[]): void {
    const texts = sides.flatMap(textsIn);
    if (sides.some((side) => isField(side, 'tool', 'name'))) for (const text of texts) this.tools.add(text);
    if (sides.some((side) => isField(side, 'caller', 'groups')))
      for (const text of texts) this.groups.add(text);
  }

  #faultOf({ exprKind: { case: kind, value } }: Expr, bound: string[]): string | undefined {
    if (kind === 'identExpr' && !bound.includes(value.name) && !TYPES.has(value.name)) {
      if (!Object.hasOwn(FIELDS, value.name))
        return `there is no \`${value.name}\`. A rule has args, tool, caller and seen, and text goes in quotes`;
      this.reads.add(value.name as Variable);
    }
    if (kind === 'selectExpr') return this.#fieldFault(nameOf(value.operand), value.field, bound);
    if (kind === 'structExpr' && value.messageName) return `there is no type \`${value.messageName}\``;
    if (kind !== 'callExpr') return undefined;
    if (value.function === 'matches') return patternFault(value.target && value.args[0]);
    const key = value.function === '_[_]' ? textOf(value.args[1]) : undefined;
    if (key !== undefined) return this.#fieldFault(nameOf(value.args[0]), key, bound);
    const isKnown = FORMS.has(value.function) || ENVIRONMENT.funcs.find(value.function);
    return isKnown ? undefined : `there is no function \`${value.function}\``;
  }

  #fieldFault(variable: string, field: string, bound: string[]): string | undefined {
    if (bound.includes(variable) || !Object.hasOwn(FIELDS, variable)) return undefined;
    if (variable === 'args') this.arguments.add(field);
    const fields = FIELDS[variable];
    if (!fields || fields.includes(field)) return undefined;
    return fields.length > 0
      ? `\`${variable}\` has no \`${field}\`. It has ${fields.join(', ')}`
      : `\`${variable}\` is a list. Write '${field}' in ${variable}`;
  }
}

/** Cached, because live servers are reloaded every minute. */
const conditions = new LRUCache<string, Condition>({
  max: 10_000,
  memoMethod: (text) => new Condition(text),
});

export const conditionOf = (text: string) => conditions.memo(text);
