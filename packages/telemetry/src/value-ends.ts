/**
 * Finds where a value ends in text that need not be well formed: JSON at any depth of escaping, what
 * `console.log` prints, a header, a query or prose. A value that was cut short ends with the text.
 */

const QUOTE = /\\*["'`]/y;
/** Such as `{`, `Map(2) {` and `<ref *1> Card {`. */
const CONTAINER = /(?:<ref \*\d+> )?(?:[\w$]{1,100}(?:\(\d+\))? )?(?=[{[])/y;
/** `console.log` prints a multi-line string as lines joined by `+`. */
const MORE_LINES = / \+(?:\s|\\+n){1,200}(?=\\*["'`])/y;
/** Also matches groups of digits, as in a card number. */
const NUMBER = /[-+]?\d[\w.+-]{0,200}(?: \d[\d.-]{0,40}){0,20}(?![^\s,;)\]}"'\\])/y;
const INDENTED_LINE = /\r?\n[ \t]+(?!at )\S.*/y;

/** Where a value without quotes ends, by what it follows. */
const BARE_ENDS = {
  json: /[\s,\]}\\]/g,
  label: /[\r\n]|,(?=\s|\\*["'])| ?[)\]}](?!\w)|\\{0,15}["'`](?=[\s,)\]}]|$)/g,
  parameter: /[\s&]|[,;)\]}](?!\w)|\\{0,15}["'`](?!\w)/g,
  assignment: /[\r\n&]|[ \t](?=[\w.-]{1,100} ?=)|[,;)\]}](?!\w)|\\{0,15}["'`](?!\w)/g,
};
export type Syntax = keyof typeof BARE_ENDS;

function matchAt(pattern: RegExp, text: string, at: number): string | undefined {
  pattern.lastIndex = at;
  return pattern.exec(text)?.[0];
}

const isWordCharacter = (character = '') => /\w/.test(character);

/** With the backslashes before it, which tell how deeply it is nested in other strings. */
export const quoteAt = (text: string, at: number) => matchAt(QUOTE, text, at);

function endOfString(text: string, start: number, quote: string): number {
  const [mark, escapes] = [quote.slice(-1), quote.length - 1];
  for (let at = start + quote.length; (at = text.indexOf(mark, at)) !== -1; at++) {
    let backslashes = 0;
    while (text[at - backslashes - 1] === '\\') backslashes++;
    // Each level of nesting doubles the backslashes of the levels inside it.
    if (backslashes % (2 * escapes + 2) === escapes && !isWordCharacter(text[at + 1])) return at + 1;
  }
  return text.length;
}

function endOfStrings(text: string, start: number): number {
  for (let at = start; ;) {
    const end = endOfString(text, at, quoteAt(text, at) as string);
    const joint = matchAt(MORE_LINES, text, end);
    if (!joint) return end;
    at = end + joint.length;
  }
}

function endOfContainer(text: string, start: number): number {
  let depth = 0;
  for (let at = start; at < text.length; at++) {
    const character = text[at] as string;
    if ('{['.includes(character)) depth++;
    // A label such as `[Object: null prototype]` has the container itself after it.
    else if ('}]'.includes(character) && --depth === 0 && !text.startsWith('] {', at)) return at + 1;
    else if ('\\"\'`'.includes(character) && !isWordCharacter(text[at - 1])) {
      const quote = quoteAt(text, at);
      if (quote) at = endOfString(text, at, quote) - 1;
      else while (text[at + 1] === '\\') at++;
    }
  }
  return text.length;
}

function endOfIndentedLines(text: string, start: number): number {
  let end = start;
  for (let line; (line = matchAt(INDENTED_LINE, text, end));) end += line.length;
  return end;
}

export function endOfValue(text: string, start: number, syntax: Syntax): number {
  if (quoteAt(text, start)) return endOfStrings(text, start);
  const label = matchAt(CONTAINER, text, start);
  if (label !== undefined) return endOfContainer(text, start + label.length);
  const number = syntax === 'json' || syntax === 'label' ? matchAt(NUMBER, text, start) : undefined;
  if (number) return start + number.length;
  const ends = BARE_ENDS[syntax];
  ends.lastIndex = start;
  const end = ends.exec(text)?.index ?? text.length;
  return end === start && syntax === 'label' ? endOfIndentedLines(text, start) : end;
}
