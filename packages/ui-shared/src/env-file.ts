// The console uses this too. dotenv's parser needs none of the modules of Node's that it imports.
import { parse } from 'dotenv';

export const VAR_NAME = /^[A-Za-z_]\w*$/;
const ASSIGNMENT = /^(?:export\s+)?([\w.-]+)(?:\s*=\s*|:\s+)(.*)$/;

export interface EnvFile {
  vars: Record<string, string>;
  /** They name lines and variables, never values. */
  warnings: string[];
}

/** dotenv never complains, so this looks for lines that it reads otherwise than their writer meant. */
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
