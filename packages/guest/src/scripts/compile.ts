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

/** A model that has read TypeScript often writes it. The parsers load only then, or to place a syntax error. */
export async function compile(code: string): Promise<Script> {
  try {
    return evaluated(wrapped(code));
  } catch {
    try {
      const [{ transform }, { parse }] = await Promise.all([import('sucrase'), import('acorn')]);
      const stripped = transform(wrapped(code), {
        transforms: ['typescript'],
        disableESTransforms: true,
      }).code;
      parse(stripped, { ecmaVersion: 'latest' });
      return evaluated(stripped);
    } catch (error) {
      throw withLine(error, code.split('\n').length);
    }
  }
}
