/** Models often put their work in a function. Taken as a plain body, it would not run, or not be waited for. */
import type { AnyNode, Function as FunctionNode } from 'acorn';

/** Tells without a parser whether a script may be of that kind. */
export const MAY_DEFINE_MAIN =
  /(^|;)[ \t]*((export|function)\b|(await )?\(*(async|function)\b|\(.*\)\s*=>|(const|let|var) \w+\s*=\s*(async|function)\b)/m;

const isFunction = (node: AnyNode) =>
  node.type === 'ArrowFunctionExpression' ||
  node.type === 'FunctionExpression' ||
  node.type === 'FunctionDeclaration';

/** `tools` is in scope anyway, and a parameter of that name must not hide it. */
function argumentFor({ params: [first] }: FunctionNode): string {
  const takesContext =
    first?.type === 'ObjectPattern' &&
    first.properties.some(
      (each) => each.type === 'Property' && each.key.type === 'Identifier' && each.key.name === 'tools',
    );
  return takesContext ? '{ tools }' : 'tools';
}

function namesIn(statement: AnyNode): string[] {
  if (statement.type === 'FunctionDeclaration') return statement.id ? [statement.id.name] : [];
  if (statement.type !== 'VariableDeclaration') return [];
  return statement.declarations.flatMap(({ id }) => (id.type === 'Identifier' ? id.name : []));
}

/** As in `main()`, `await main()`, `main().catch(…)` and `(async () => {…})()`. */
function callsOwnFunction(node: AnyNode, names: string[]): boolean {
  if (node.type === 'AwaitExpression') return callsOwnFunction(node.argument, names);
  if (node.type !== 'CallExpression') return false;
  const { callee } = node;
  if (callee.type === 'MemberExpression') return callsOwnFunction(callee.object, names);
  return isFunction(callee) || (callee.type === 'Identifier' && names.includes(callee.name));
}

/** `source` with the last of `statements` changed to return its function's result. Lines keep their numbers. */
export function returningMain(source: string, statements: AnyNode[]): string {
  const last = statements.findLast(({ type }) => type !== 'EmptyStatement');
  if (!last) return source;
  const returning = (node: AnyNode, call = '') => {
    const skipped = source.slice(last.start, node.start).replace(/[^\n]/g, '');
    const value = `(${skipped}${source.slice(node.start, node.end)})${call}`;
    return `${source.slice(0, last.start)};return ${value};${source.slice(last.end)}`;
  };
  const calling = (node: AnyNode) => returning(node, `(${isFunction(node) ? argumentFor(node) : 'tools'})`);

  if (last.type === 'ExportDefaultDeclaration') return calling(last.declaration);
  // After other statements, a declaration is a helper of theirs.
  if (last.type === 'FunctionDeclaration') return statements.length === 1 ? calling(last) : source;
  if (last.type !== 'ExpressionStatement') return source;
  if (isFunction(last.expression)) return calling(last.expression);
  return callsOwnFunction(last.expression, statements.flatMap(namesIn)) ? returning(last.expression) : source;
}
