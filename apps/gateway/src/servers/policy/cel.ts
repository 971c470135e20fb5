/** CEL as rules have it. The library bounds no evaluation, so every function and loop here spends from a budget. */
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

/** Called once before a loop, with what it goes over and the size of its body. No author can write this name. */
export const LOOP = '@loop';

/** In units of the budget, of which one is at most about 10 ns. */
const COST = {
  call: 20,
  loopNode: 50,
  item: 10,
  copiedItem: 4,
  character: 0.1,
  changedCharacter: 2,
  matchStep: 0.5,
};
/** The others can make a text much longer than their operands. */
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

export class Budget {
  constructor(public left: number) {}

  get isSpent(): boolean {
    return this.left < 0;
  }
}

/** Evaluation is synchronous, and the library passes its functions no context. */
let current = new Budget(0);
const SPENT = new Error('it takes too much work on these arguments');

export function withBudget<T>(budget: Budget, evaluate: () => T): T {
  current = budget;
  return evaluate();
}

function spend(units: number): void {
  if ((current.left -= units) < 0) throw SPENT;
}

/** For reading the whole of a value. */
function spendOn(value: CelValue | undefined, perCharacter: number): void {
  if (typeof value === 'string' || value instanceof Uint8Array) return spend(value.length * perCharacter);
  if (typeof value !== 'object' || !(isCelList(value) || isCelMap(value))) return;
  spend(value.size * COST.item);
  for (const item of value.values()) spendOn(item, perCharacter);
}

const patterns = new LRUCache<string, RE2JS>({ max: 1000, memoMethod: (pattern) => RE2JS.compile(pattern) });

/** Throws if RE2 does not take it. */
export const sizeOfPattern = (pattern: string) => patterns.memo(pattern).re2().prog.inst.length;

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
    // The library's own nests its lists, and `map` and `filter` would take cubic time.
    celFunc('_+_', [LIST, LIST], LIST, (a, b) => {
      spend((a.size + b.size) * COST.copiedItem);
      return [...a, ...b];
    }),
    celMethod('matches', STRING, [STRING], BOOL, function (pattern) {
      spend(this.length * sizeOfPattern(pattern) * COST.matchStep);
      return patterns.memo(pattern).test(this);
    }),
    celFunc(LOOP, [DYN, INT], DYN, (range, nodes) => {
      if (isCelList(range) || isCelMap(range)) spend(range.size * Number(nodes) * COST.loopNode);
      return range;
    }),
  ],
});

function metered(name: string) {
  const group = base.funcs.find(name);
  const readsItems = name !== '_+_' && name !== 'size' && name !== LOOP;
  const perCharacter = STRING_FUNCTIONS.has(name) || name === 'size' ? COST.changedCharacter : COST.character;
  return (
    group && {
      call(id: number, target: CelValue | undefined, args: CelValue[]) {
        spend(COST.call);
        spendOn(readsItems || typeof target !== 'object' ? target : undefined, perCharacter);
        for (const arg of args)
          if (readsItems || !(isCelList(arg) || isCelMap(arg))) spendOn(arg, perCharacter);
        return group.call(id, target, args);
      },
    }
  );
}

export const ENVIRONMENT = Object.create(base, { funcs: { value: { find: metered } } }) as CelEnv;

/** The library would take some keys, such as `$typeName`, for more than data. */
export function asCel(json: unknown): CelInput {
  if (typeof json !== 'object' || json === null) return json as CelInput;
  if (Array.isArray(json)) return celList(json.map(asCel));
  if (isExactNumber(json))
    return /^-?\d{1,19}$/.test(json.rawJSON) ? BigInt(json.rawJSON) : Number(json.rawJSON);
  const entries = new Map<string, CelInput>();
  for (const key of Object.keys(json)) entries.set(key, asCel((json as Record<string, unknown>)[key]));
  return celMap(entries);
}
