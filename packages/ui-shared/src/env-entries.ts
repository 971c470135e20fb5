/** Cuts a `.env` into entries, so that no line of a long value is taken for a name. */

export interface Entry {
  line: number;
  /** Undefined for text that assigns nothing. */
  name?: string;
  written: string;
  /** A key or JSON over several lines, without quotes. It is taken as it stands. */
  isBlock?: boolean;
  /** It has several lines, and where it ends is not certain. */
  isCut?: boolean;
}

const ASSIGNMENT = /^(?:export\s+)?([\w.-]+)(?:\s*=\s*|:\s+)(.*)$/s;
const MOST_LINES = 1000;
/** Tools wrap base64 at 64 or 76 characters. */
const WRAPPED = /^["'`]?[\w+/-]{60,}$/;
/** A line of base64, unless it reads as `NAME=`. */
const isBase64 = (line: string) => /^[\w+/-]+={0,2}$/.test(line) && !/^[A-Z\d_]+=$/.test(line);

function isJson(text: string): boolean {
  try {
    return JSON.parse(text) !== undefined;
  } catch {
    return false;
  }
}

/** The entry whose text starts with `first`, and how many of the lines after it belong to it. */
function extentOf(first: string, after: (count: number) => string[]): [Partial<Entry>, number] {
  const through = (lines: string[], last: number) => [first, ...lines.slice(0, last + 1)].join('\n');
  const quote = /^["'`]/.exec(first)?.[0];
  const closes = new RegExp(`(?<!(?<!\\\\)\\\\)${quote}`);
  if (quote && first.slice(1).includes(quote) && (closes.test(first.slice(1)) || first.endsWith(quote)))
    return [{}, 0];
  if (quote) {
    const lines = after(MOST_LINES);
    const last = lines.findIndex((line) => new RegExp(`${closes.source}\\s*(#.*)?$`).test(line));
    // Otherwise that quote is another entry's.
    const isOwn = last >= 0 && !lines.slice(0, last + 1).some((line) => /^(export )?\w+=["'`]./.test(line));
    if (isOwn) return [{ written: through(lines, last).trim() }, last + 1];
  }
  if (first.includes('-----BEGIN ') && !first.includes('-----END ')) {
    const lines = after(MOST_LINES).map((line) => line.trim());
    const last = lines.findIndex((line) => /^-----(END|BEGIN) |=["']?-----BEGIN /.test(line));
    if (lines[last]?.startsWith('-----END ')) {
      // A chain of certificates is one value.
      const [more, count] = lines[last + 1]?.startsWith('-----BEGIN ')
        ? extentOf(lines[last + 1] as string, (most) => after(most + last + 2).slice(last + 2))
        : [{}, -1];
      const written = [through(lines, last), more.written ?? []].flat().join('\n');
      return [{ written, isBlock: true, isCut: quote !== undefined || more.isCut }, last + 2 + count];
    }
    return [{ isCut: true }, [...lines, ''].findIndex((line) => !isBase64(line))];
  }
  if (/^[{[]/.test(first) && !/[}\]]\s*(#.*)?$/.test(first)) {
    const lines = after(MOST_LINES);
    const last = lines.findIndex((line, at) => /^[}\]]\s*$/.test(line.trim()) && isJson(through(lines, at)));
    if (last >= 0) return [{ written: through(lines, last).trim(), isBlock: true }, last + 1];
  }
  const more = WRAPPED.test(first)
    ? [...after(MOST_LINES), ''].findIndex((line) => !isBase64(line.trim()))
    : 0;
  return [{ isCut: more > 0 }, more];
}

export function entriesOf(text: string): Entry[] {
  const lines = text.split(/\r\n?|\n/);
  const entries: Entry[] = [];
  for (let at = 0; at < lines.length; at++) {
    const line = (lines[at] as string).trimStart();
    if (line.trim() === '' || line.startsWith('#')) continue;
    const isPadding = /^[\w+/]+==\s*$|^(?=.*[a-z])(?=.*[A-Z])[A-Za-z\d]{24,}=\s*$/.test(line);
    const [, name, written = line] = (!isPadding && ASSIGNMENT.exec(line)) || [];
    const next = at + 1;
    const [extent, more] = extentOf(written.trimEnd(), (count) => lines.slice(next, next + count));
    entries.push({ line: next, name, written: written.trimEnd(), ...extent });
    at += more;
  }
  return entries;
}
