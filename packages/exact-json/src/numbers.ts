/**
 * JSON whose numbers survive. JavaScript rounds 1234567890123456789, and a rounded id names another record.
 * A number that would change is kept as its text, which `JSON.stringify` writes back as it came.
 */

export interface ExactNumber {
  readonly rawJSON: string;
}

export const isExactNumber = (value: unknown): value is ExactNumber => JSON.isRawJSON(value);

/** Fewer digits and smaller exponents always fit. It also matches inside strings, which costs only time. */
const LONG_NUMBER = /(?:^|[:,[])\s*(-?(?:[\d.]{16,}(?:e[+-]?\d+)?|[\d.]+e[+-]?\d{3,}))/gi;

/** A number's value as its digits, without zeros at either end, times a power of ten. */
function decimalOf(text: string): { digits: string; exponent: number } {
  const [mantissa = '', power = '0'] = text.replace('-', '').split(/e/i);
  const [whole = '', fraction = ''] = mantissa.split('.');
  const all = whole + fraction;
  let end = all.length;
  while (all[end - 1] === '0') end--;
  const digits = all.slice(0, end).replace(/^0+/, '');
  return { digits, exponent: digits ? Number(power) - fraction.length + all.length - end : 0 };
}

function wouldBeRounded(text: string): boolean {
  const [given, read] = [decimalOf(text), decimalOf(String(Number(text)))];
  return given.digits !== read.digits || given.exponent !== read.exponent;
}

/** From 22 digits on, JavaScript writes an exponent, which readers of integers refuse. */
const wouldChange = (text: string) => wouldBeRounded(text) || /^-?\d{22,}$/.test(text);

/** Takes the text of a JSON number. */
export const readNumber = (text: string): number | ExactNumber =>
  wouldChange(text) ? JSON.rawJSON(text) : Number(text);

export function hasExactNumbers(text: string): boolean {
  LONG_NUMBER.lastIndex = 0;
  for (let match; (match = LONG_NUMBER.exec(text));) if (wouldChange(match[1] as string)) return true;
  return false;
}

/** Use it in place of `JSON.parse` for whatever holds a call's arguments, answers or result. */
export function parseExact(text: string): unknown {
  if (!hasExactNumbers(text)) return JSON.parse(text);
  return JSON.parse(text, (_key, value: unknown, { source = '' }) =>
    typeof value === 'number' ? readNumber(source) : value,
  );
}

/** Whether any of its numbers is kept as text. */
export const holdsExactNumbers = (value: unknown): boolean =>
  typeof value === 'object' &&
  value !== null &&
  (isExactNumber(value) || Object.values(value).some(holdsExactNumbers));

/** A copy with ordinary numbers. `onInteger` hears of each integer that this rounds, and where it is. */
export function withPlainNumbers<T>(
  value: T,
  onInteger?: (path: string[], text: string) => void,
  path: string[] = [],
): T {
  if (typeof value !== 'object' || value === null) return value;
  if (isExactNumber(value)) {
    const text = value.rawJSON;
    if (decimalOf(text).exponent >= 0 && wouldBeRounded(text)) onInteger?.(path, text);
    return Number(text) as T;
  }
  const entries = Object.entries(value).map(([key, child]): [string, unknown] => [
    key,
    typeof child === 'object' ? withPlainNumbers(child, onInteger, [...path, key]) : child,
  ]);
  return (Array.isArray(value) ? entries.map(([, child]) => child) : Object.fromEntries(entries)) as T;
}

const SHOWN_DIGITS = 60;

/** Says why JavaScript code cannot be given the integer `text`, which is at `path`. */
export const roundingRefusal = (code: 'server' | 'function', path: string[], text: string) =>
  `${path.join('.') || 'body'}: this ${code} is JavaScript, which would round ${text.slice(0, SHOWN_DIGITS)} to ${Number(text)}. Send it as a string, if the ${code} takes one there.`;

/** A call's params or an answer, for tenants' JavaScript. An integer that this rounds may name a record, so it is refused. */
export function forJavaScript<T>(value: T): { plain: T; refusal: string | undefined } {
  let refusal: string | undefined;
  const plain = withPlainNumbers(value, (path, text) => {
    const isWrapped = path[0] === 'arguments' || path[0] === 'content';
    refusal ??= roundingRefusal('server', path.slice(isWrapped ? 1 : 0), text);
  });
  return { plain, refusal };
}
