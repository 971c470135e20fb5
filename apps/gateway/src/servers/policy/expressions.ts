import type { Expr } from '@bufbuild/cel-spec/cel/expr/syntax_pb.js';

export function childrenOf({ exprKind: { case: kind, value } }: Expr): (Expr | undefined)[] {
  if (kind === 'selectExpr') return [value.operand];
  if (kind === 'callExpr') return [value.target, ...value.args];
  if (kind === 'listExpr') return value.elements;
  if (kind === 'structExpr')
    return value.entries.flatMap(({ keyKind, value: item }) =>
      keyKind.case === 'mapKey' ? [keyKind.value, item] : [item],
    );
  return kind === 'comprehensionExpr'
    ? [value.iterRange, value.accuInit, value.loopCondition, value.loopStep, value.result]
    : [];
}

export const sizeOf = (expr: Expr | undefined): number =>
  expr ? childrenOf(expr).reduce((sum, child) => sum + sizeOf(child), 1) : 0;

export const nameOf = (expr: Expr | undefined) =>
  expr?.exprKind.case === 'identExpr' ? expr.exprKind.value.name : '';

export function textOf(expr: Expr | undefined): string | undefined {
  const constant = expr?.exprKind.case === 'constExpr' ? expr.exprKind.value.constantKind : undefined;
  return constant?.case === 'stringValue' ? constant.value : undefined;
}

export function isField(expr: Expr | undefined, variable: string, field: string): boolean {
  const selection = expr?.exprKind.case === 'selectExpr' ? expr.exprKind.value : undefined;
  return nameOf(selection?.operand) === variable && selection?.field === field;
}

/** The strings in a string literal or a list literal. */
export const textsIn = (expr: Expr | undefined): string[] =>
  (expr?.exprKind.case === 'listExpr' ? expr.exprKind.value.elements : [expr]).flatMap(
    (each) => textOf(each) ?? [],
  );
