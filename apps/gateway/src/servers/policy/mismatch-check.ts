/**
 * A fast path. Most conditions compare one argument with a constant, and most calls match none. Detecting
 * that here costs a tenth of running CEL. Anything but a certain non-match is left to CEL.
 */
import type { JsonObject } from '@berth/contracts';
import type { Expr } from '@bufbuild/cel-spec/cel/expr/syntax_pb.js';
import { type Budget, quickMatcher } from './cel.ts';
import { nameOf, textOf } from './expressions.ts';

/** True only if CEL would give false. */
export type MismatchCheck = (args: JsonObject, budget: Budget) => boolean;

const UNSURE: MismatchCheck = () => false;
/** Longer texts go to CEL, which meters its work. */
const LONGEST_TEXT = 256;

const ON_TEXTS: Record<string, (text: string, constant: string) => boolean> = {
  startsWith: (text, constant) => text.startsWith(constant),
  endsWith: (text, constant) => text.endsWith(constant),
  contains: (text, constant) => text.includes(constant),
  '_==_': (text, constant) => text === constant,
  '_!=_': (text, constant) => text !== constant,
};
const ON_NUMBERS: Record<string, (value: number, constant: number) => boolean> = {
  '_>_': (value, constant) => value > constant,
  '_>=_': (value, constant) => value >= constant,
  '_<_': (value, constant) => value < constant,
  '_<=_': (value, constant) => value <= constant,
};

/** The name in `args.name`, or with `isTest` the one in `has(args.name)`. */
function argumentIn(expr: Expr | undefined, isTest = false): string | undefined {
  const selection = expr?.exprKind.case === 'selectExpr' ? expr.exprKind.value : undefined;
  return selection?.testOnly === isTest && nameOf(selection.operand) === 'args' ? selection.field : undefined;
}

function numberOf(expr: Expr | undefined): number | undefined {
  const constant = expr?.exprKind.case === 'constExpr' ? expr.exprKind.value.constantKind : undefined;
  if (constant?.case === 'doubleValue') return constant.value;
  return constant?.case === 'int64Value' && Number.isSafeInteger(Number(constant.value))
    ? Number(constant.value)
    : undefined;
}

function callIn(expr: Expr | undefined) {
  if (expr?.exprKind.case !== 'callExpr') return undefined;
  const { function: name, target, args } = expr.exprKind.value;
  return { name, isMethod: target !== undefined, operands: target ? [target, ...args] : args };
}

const ofText =
  (name: string, misses: (text: string, budget: Budget) => boolean): MismatchCheck =>
  (args, budget) => {
    const value = args[name];
    return typeof value === 'string' && value.length <= LONGEST_TEXT && misses(value, budget);
  };

function ofComparison(operator: string, left: Expr | undefined, right: Expr | undefined): MismatchCheck {
  const [name, text, number] = [argumentIn(left), textOf(right), numberOf(right)];
  const [onTexts, onNumbers] = [ON_TEXTS[operator], ON_NUMBERS[operator]];
  if (name === undefined) {
    const call = callIn(left);
    const sized =
      call?.name === 'size' && call.operands.length === 1 ? argumentIn(call.operands[0]) : undefined;
    // CEL counts code points, and a string never has more of them than its `length`.
    return sized !== undefined && operator === '_>_' && number !== undefined
      ? ofText(sized, ({ length }) => length <= number)
      : UNSURE;
  }
  if (operator === 'matches' && text !== undefined) {
    const matches = quickMatcher(text);
    return ofText(name, (value, budget) => matches(value, budget) === false);
  }
  if (onTexts && text !== undefined) return ofText(name, (value) => !onTexts(value, text));
  if (onNumbers && number !== undefined)
    return ({ [name]: value }) => typeof value === 'number' && !onNumbers(value, number);
  const items = operator === '@in' && right?.exprKind.case === 'listExpr' ? right.exprKind.value : undefined;
  const texts = new Set(items?.elements.map(textOf));
  return items && !texts.has(undefined) ? ofText(name, (value) => !texts.has(value)) : UNSURE;
}

export function mismatchCheckOf(expr: Expr | undefined): MismatchCheck {
  const tested = argumentIn(expr, true);
  if (tested !== undefined) return (args) => !(tested in args);
  const call = callIn(expr);
  if (call?.operands.length !== 2) return UNSURE;
  const [left, right] = call.operands;
  // CEL has only `a.contains(b)`. `contains(a, b)` is an error, which CEL must report.
  if (call.name !== '_&&_' && call.name !== '_||_')
    return call.isMethod === /^[a-z]/.test(call.name) ? ofComparison(call.name, left, right) : UNSURE;
  const [first, second] = [mismatchCheckOf(left), mismatchCheckOf(right)];
  return call.name === '_&&_'
    ? (args, budget) => first(args, budget) || second(args, budget)
    : (args, budget) => first(args, budget) && second(args, budget);
}
