/** The CEL environment for rules. The library does not bound evaluation, so every function and loop spends from a budget. */
import { createContext, Script } from 'node:vm';
import { isExactNumber } from '@berth/exact-json';
import {
  type CelEnv,
  celEnv,
  celFunc,
  type CelInput,
  celList,
  celMap,
  celMethod,
  CelScalar,
  type CelValue,
  isCelList,
  isCelMap,
  listType,
} from '@bufbuild/cel';
import { strings } from '@bufbuild/cel/ext';
import { RE2JS } from '@bufbuild/re2';
import { LRUCache } from 'lru-cache';

const { BOOL, DOUBLE, DYN, INT, STRING } = CelScalar;
const LIST = listType(DYN);

/** Called before a loop, with its range and the size of its body. The name is not valid CEL, so no rule can call it. */
export const LOOP = '@loop';

/** In units of the budget, of which one is at most about 10 ns. */
const COST = {
  call: 20,
  loopNode: 50,
  item: 10,
  copiedItem: 8,
  timeZone: 10_000,
  convertedCharacter: 100,
  character: 0.1,
  changedCharacter: 2,
  matchStep: 0.5,
};
/** The library's other string functions can return a text much longer than their operands. */
const STRING_FUNCTIONS = new Set([
  'charAt',
  'indexOf',
  'lastIndexOf',
  'lowerAscii',
  'upperAscii',
  'split',
  'substring',
  'trim',
]);

const SEARCHES = new Set(['contains', 'indexOf', 'lastIndexOf', 'split']);
const CONVERSIONS = new Set(['int', 'uint', 'double', 'duration', 'timestamp']);

/** `most` is the budget for one call's rules. Up to `light`, they run at once and without a deadline. */
export const WORK = { most: 5_000_000, light: 20_000 };
/** Costs are estimates, and some patterns are a hundred times slower than most. */
const LONGEST_MS = 100;

export class Budget {
  readonly deadline: number | undefined;

  constructor(public left: number) {
    this.deadline = left > WORK.light ? performance.now() + LONGEST_MS : undefined;
  }

  get isSpent(): boolean {
    return this.left < 0;
  }
}

/** Evaluation is synchronous, and the library passes its functions no context. */
let current = new Budget(0);
const SPENT = new Error('The budget is spent.');

/** Only the timeout of `node:vm` can interrupt a call into the library. */
const watched = { script: new Script('evaluate()'), context: createContext({}) };

function untilDeadline(budget: Budget, deadline: number, evaluate: () => unknown): unknown {
  const { stackTraceLimit } = Error;
  // CEL's errors are values, and a loop can make thousands. Their stacks would be most of its cost.
  Error.stackTraceLimit = 0;
  try {
    const timeout = Math.max(1, Math.ceil(deadline - performance.now()));
    return watched.script.runInContext(Object.assign(watched.context, { evaluate }), { timeout });
  } catch {
    return (budget.left = -1);
  } finally {
    Error.stackTraceLimit = stackTraceLimit;
    // RE2 caches states in a pattern. After a long or interrupted match, that cache may be large or corrupt.
    for (const pattern of longMatched.splice(0)) patterns.delete(pattern);
  }
}

/** The value means nothing if the budget is spent afterwards. */
export function withBudget(budget: Budget, evaluate: () => unknown): unknown {
  current = budget;
  return budget.deadline === undefined ? evaluate() : untilDeadline(budget, budget.deadline, evaluate);
}

function spend(units: number): void {
  if ((current.left -= units) < 0) throw SPENT;
}

/** Charges for reading a whole value. */
function spendOn(value: CelValue | undefined, perCharacter: number): void {
  if (typeof value === 'string' || value instanceof Uint8Array) return spend(value.length * perCharacter);
  if (typeof value !== 'object' || !(isCelList(value) || isCelMap(value))) return;
  spend(value.size * COST.item);
  for (const item of value.values()) spendOn(item, perCharacter);
}

const patterns = new LRUCache<string, RE2JS>({ max: 1000, memoMethod: (pattern) => RE2JS.compile(pattern) });

const longMatched: string[] = [];

/** Throws if the pattern is not valid RE2. */
export const sizeOfPattern = (pattern: string) => patterns.memo(pattern).re2().prog.inst.length;

/** A match outside CEL, within the light budget. Undefined if that does not cover it. */
export function quickMatcher(pattern: string): (text: string, budget: Budget) => boolean | undefined {
  const perCharacter = sizeOfPattern(pattern) * COST.matchStep;
  return (text, budget) => {
    const cost = COST.call + text.length * perCharacter;
    if (budget.deadline !== undefined || cost > budget.left) return undefined;
    budget.left -= cost;
    return patterns.memo(pattern).test(text);
  };
}

const ARITHMETIC = {
  '_+_': (a: number, b: number) => a + b,
  '_-_': (a: number, b: number) => a - b,
  '_*_': (a: number, b: number) => a * b,
  '_/_': (a: number, b: number) => a / b,
  '_%_': (a: number, b: number) => a % b,
};

const base = celEnv({
  funcs: [
    ...strings.filter(({ name }) => STRING_FUNCTIONS.has(name)),
    // JSON's numbers are doubles, and `args.count * 2` should not need `2.0`.
    ...Object.entries(ARITHMETIC).flatMap(([name, work]) => [
      celFunc(name, [DOUBLE, INT], DOUBLE, (a, b) => work(a, Number(b))),
      celFunc(name, [INT, DOUBLE], DOUBLE, (a, b) => work(Number(a), b)),
    ]),
    // The library's concatenation nests lists, which makes `map` and `filter` take cubic time.
    celFunc('_+_', [LIST, LIST], LIST, (a, b) => {
      spend((a.size + b.size) * COST.copiedItem);
      return [...a, ...b];
    }),
    celMethod('matches', STRING, [STRING], BOOL, function (pattern) {
      spend(this.length * sizeOfPattern(pattern) * COST.matchStep);
      if (current.deadline !== undefined) longMatched.push(pattern);
      return patterns.memo(pattern).test(this);
    }),
    celFunc(LOOP, [DYN, INT], DYN, (range, nodes) => {
      if (isCelList(range) || isCelMap(range)) spend(range.size * Number(nodes) * COST.loopNode);
      return range;
    }),
  ],
});

function costOfCharacter(name: string): number {
  if (CONVERSIONS.has(name)) return COST.convertedCharacter;
  return STRING_FUNCTIONS.has(name) || name === 'size' ? COST.changedCharacter : COST.character;
}

function metered(name: string) {
  const group = base.funcs.find(name);
  const readsItems = name !== '_+_' && name !== 'size' && name !== LOOP;
  const [perCharacter, isSearch, readsClock] = [
    costOfCharacter(name),
    SEARCHES.has(name),
    name.startsWith('get'),
  ];
  const spendOnOperand = (value: CelValue | undefined) =>
    (readsItems || !(isCelList(value) || isCelMap(value))) && spendOn(value, perCharacter);
  return (
    group && {
      call(id: number, target: CelValue | undefined, args: CelValue[]) {
        const [first] = args;
        spend(readsClock && first !== undefined ? COST.timeZone : COST.call);
        // At worst, a search compares all of one text at each place in the other.
        if (isSearch && typeof target === 'string' && typeof first === 'string')
          spend(target.length * first.length * COST.character);
        spendOnOperand(target);
        for (const arg of args) spendOnOperand(arg);
        return group.call(id, target, args);
      },
    }
  );
}

export const ENVIRONMENT = Object.create(base, { funcs: { value: { find: metered } } }) as CelEnv;

/** Converts explicitly, because the library gives keys such as `$typeName` a special meaning. */
export function asCel(json: unknown): CelInput {
  if (typeof json !== 'object' || json === null) return json as CelInput;
  if (Array.isArray(json)) return celList(json.map(asCel));
  if (isExactNumber(json))
    return /^-?\d{1,19}$/.test(json.rawJSON) ? BigInt(json.rawJSON) : Number(json.rawJSON);
  const entries = new Map<string, CelInput>();
  for (const key of Object.keys(json)) entries.set(key, asCel((json as Record<string, unknown>)[key]));
  return celMap(entries);
}
