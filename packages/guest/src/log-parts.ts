import { format } from 'node:util';

const SPECIFIER = /(%[sdifjoOc%])/;

/** What `format(...values)` gives, cut into a part for each argument, so that the worker can redact one. */
export function logParts(values: unknown[]): string[] {
  const [first, ...rest] = values;
  if (rest.length === 0) return [format(...values)];
  const parts = [''];
  const append = (text: string) => parts.push(parts.pop() + text);
  // An error that follows a word such as "token" is a reason, and not that token's value.
  const add = (value: unknown, text: string) => (value instanceof Error ? append(text) : parts.push(text));
  if (typeof first !== 'string') append(format(first));
  else
    for (const [index, piece] of first.split(SPECIFIER).entries()) {
      if (index % 2 === 0) parts.push(piece);
      else if (piece === '%%') append('%');
      else if (rest.length === 0) append(piece);
      else add(rest[0], format(piece, rest.shift()));
    }
  for (const value of rest) {
    append(' ');
    add(value, format(value));
  }
  return parts;
}
