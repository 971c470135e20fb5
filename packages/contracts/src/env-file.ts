/** The syntax of dotenv, whose package needs Node. This module imports nothing, so the console can use it. */

export const VAR_NAME = /^[A-Za-z_]\w*$/;
const ASSIGNMENT = /^(?:export\s+)?([\w.-]+)(?:\s*=\s*|:\s+)(.*)$/;

const QUOTED = ["'", '"', '`']
  .map((quote) => String.raw`\s*${quote}(?:\\${quote}|[^${quote}])*${quote}`)
  .join('|');
const ENTRY = new RegExp(
  String.raw`^\s*(?:export\s+)?([\w.-]+)(?:\s*=\s*?|:\s+?)(${QUOTED}|[^#\n]+)?\s*(?:#.*)?$`,
  'gm',
);

export interface EnvFile {
  vars: Record<string, string>;
  /** They name lines and variables, never values. */
  warnings: string[];
}

/** Only double quotes give `\n` and `\r` their meaning. */
function valueOf(written: string): string {
  const value = /^(['"`])(.*)\1$/s.exec(written)?.[2] ?? written;
  return written.startsWith('"') ? value.replaceAll('\\n', '\n').replaceAll('\\r', '\r') : value;
}

function parse(text: string): Record<string, string> {
  const entries = text.replace(/\r\n?/g, '\n').matchAll(ENTRY);
  return Object.fromEntries(
    Array.from(entries, ([, name = '', written = '']) => [name, valueOf(written.trim())]),
  );
}

/** The syntax refuses nothing, so this looks for lines that are read otherwise than their writer meant. */
function doubtAbout(line: string, parsed: Record<string, string>): string | undefined {
  const isContinuation = (value: string) =>
    value.includes('\n') && value.includes(line.replace(/["'`].*/, ''));
  if (line === '' || line.startsWith('#') || Object.values(parsed).some(isContinuation)) return undefined;
  const [, name, written = ''] = ASSIGNMENT.exec(line) ?? [];
  if (name === undefined) return 'skipped, because it is not NAME=value.';
  if (!VAR_NAME.test(name)) return `skipped ${name}: a name is letters, digits and _, with no digit first.`;
  if (/^[^"'`#]*(?<!\s)#/.test(written))
    return `${name} ends at its #. Put the value in quotes to keep the rest.`;
  if (/^["'`]/.test(written) && parsed[name] === written) return `${name} has a quote that is not closed.`;
  if (/^[“‘„]/.test(written)) return `${name} keeps its curly quotes. Use straight ones.`;
  return undefined;
}

export function parseEnvFile(text: string): EnvFile {
  const parsed = parse(text);
  const warnings = text.split(/\r\n?|\n/).flatMap((line, index) => {
    const doubt = doubtAbout(line.trim(), parsed);
    return doubt ? [`.env:${index + 1}: ${doubt}`] : [];
  });
  // BERTH_TOKEN and its kind are the user's own settings, and no business of the server.
  const vars = Object.entries(parsed).filter(
    ([name]) => VAR_NAME.test(name) && !/^berth_|^__proto__$/i.test(name),
  );
  return { vars: Object.fromEntries(vars), warnings };
}
