// The console uses this too. dotenv's parser needs none of the modules of Node's that it imports.
import { parse } from 'dotenv';
import { type Entry, entriesOf } from './env-entries.ts';

export const VAR_NAME = /^[A-Za-z_]\w*$/;
const ESCAPES: Record<string, string> = { n: '\n', r: '\r' };

export interface EnvFile {
  vars: Record<string, string>;
  /** They name lines and variables, never values. */
  warnings: string[];
}

function valueOf({ written, isBlock }: Entry): string {
  if (isBlock) return written;
  // dotenv leaves an escaped quote as it is. Whoever escapes quotes escapes backslashes too, as in a shell.
  const escaped = /^"((?:\\.|[^"\\])*)"\s*(?:#.*)?$/s.exec(written)?.[1];
  if (!escaped?.includes('\\"')) return parse(`A=${written}`).A ?? '';
  return escaped.replace(/\\([nr"\\$`])/g, (_escape, character: string) => ESCAPES[character] ?? character);
}

/** dotenv never complains, so this looks for values that it reads otherwise than their writer meant. */
function doubtAbout(
  { name, written, isBlock }: Entry,
  value: string,
  names: Set<unknown>,
): string | undefined {
  if (isBlock) return undefined;
  if (/^[^"'`#]*(?<!\s)#/.test(written))
    return `${name} ends at its #. Put the value in quotes to keep the rest.`;
  if (/^["'`]/.test(written) && value === written) return `${name} has a quote that is not closed.`;
  if (/^[“‘„]/.test(written)) return `${name} keeps its curly quotes. Use straight ones.`;
  const references = written.startsWith("'") ? [] : [...written.matchAll(/(?<!\\)\$(\{?)([A-Za-z_]\w*)/g)];
  if (references.some(([, brace, other]) => brace || names.has(other)))
    return `${name} refers to a variable, which is not expanded. Write its value out, or use single quotes to keep the $.`;
  return undefined;
}

export function parseEnvFile(text: string): EnvFile {
  const entries = entriesOf(text);
  const names = new Set(entries.map(({ name }) => name));
  const found = new Map<string, { value: string; line: number }>();
  const warnings: string[] = [];
  for (const entry of entries) {
    const { name, line } = entry;
    const warn = (doubt: string | undefined) => doubt && warnings.push(`.env:${line}: ${doubt}`);
    if (name === undefined) warn('skipped, because it is not NAME=value.');
    else if (!VAR_NAME.test(name))
      warn(`skipped ${name}: a name is letters, digits and _, with no digit first.`);
    else if (entry.isCut) warn(`skipped ${name}: its value goes on over several lines. Put it in quotes.`);
    // BERTH_TOKEN and its kind are the user's own settings, and no business of the server.
    else if (!/^berth_|^__proto__$/i.test(name)) {
      const [value, earlier] = [valueOf(entry), found.get(name)];
      warn(doubtAbout(entry, value, names));
      if (earlier) warn(`${name} is set on line ${earlier.line} too. This later value is used.`);
      found.set(name, { value, line });
    }
  }
  return { vars: Object.fromEntries([...found].map(([name, { value }]) => [name, value])), warnings };
}
