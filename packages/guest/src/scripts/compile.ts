import type { AnyNode, Program } from 'acorn';
import { MAY_DEFINE_MAIN, returningMain } from './main-function.ts';

export const FILE = 'script.js';

type Script = (tools: object, console: object, json: object) => Promise<unknown>;

/** On the script's first line, so that lines keep their numbers. The inner function lets it name its own `tools`. */
const wrapped = (code: string) =>
  `(function (tools, console, JSON) { return async function () {${code}\n}(); })`;

// oxlint-disable-next-line no-eval -- Running the caller's code is what this sandbox is for.
const evaluated = (source: string) => (0, eval)(`${source}\n//# sourceURL=${FILE}`) as Script;

function withLine(error: unknown, lines: number): SyntaxError {
  const { message, loc } = error as { message: string; loc?: { line: number } };
  return Object.assign(new SyntaxError(message.replace(/ \(\d+:\d+\)$/, '')), {
    line: loc && Math.min(loc.line, lines),
  });
}

/** Markdown's fence around the whole script. Its line stays, so that the others keep their numbers. */
const unfenced = (code: string) => code.replace(/^(\s*)```\w*(\r?\n[^]*\n)\s*```\s*$/, '$1$2');

/** The script's own statements, inside what `wrapped` adds. */
function statementsOf({ body: [outer] }: Program): AnyNode[] {
  const bodyOf = (node?: AnyNode) => (node?.type === 'FunctionExpression' ? node.body.body : []);
  const [returned] = bodyOf(outer?.type === 'ExpressionStatement' ? outer.expression : undefined);
  const call = returned?.type === 'ReturnStatement' ? returned.argument : undefined;
  return bodyOf(call?.type === 'CallExpression' ? call.callee : undefined);
}

async function rewritten(code: string): Promise<string> {
  const [{ transform }, { parse }] = await Promise.all([import('sucrase'), import('acorn')]);
  const stripped = transform(wrapped(code), { transforms: ['typescript'], disableESTransforms: true }).code;
  const program = parse(stripped, {
    ecmaVersion: 'latest',
    allowImportExportEverywhere: true,
    locations: true,
  });
  const statements = statementsOf(program);
  const ofModule = statements.find(({ type }) => /^(Import|Export(?!Default))/.test(type));
  if (ofModule)
    throw Object.assign(new Error('A script is no module. Call `tools`, and `return` the answer.'), {
      loc: ofModule.loc?.start,
    });
  return returningMain(stripped, statements);
}

function asItIs(code: string): Script | undefined {
  try {
    return evaluated(wrapped(code));
  } catch {
    return undefined;
  }
}

/** The parsers load only for TypeScript, for a script with a function of its own, or to place a syntax error. */
export async function compile(given: string): Promise<Script> {
  const code = unfenced(given);
  const plain = asItIs(code);
  if (plain && !MAY_DEFINE_MAIN.test(code)) return plain;
  try {
    return evaluated(await rewritten(code));
  } catch (error) {
    if (plain) return plain;
    throw withLine(error, code.split('\n').length);
  }
}
