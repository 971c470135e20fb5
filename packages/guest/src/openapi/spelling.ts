import type { Spelling } from '@berth/contracts';

export type Pair = [name: string, value: string];
type Escape = (text: string) => string;

const DELIMITERS: Partial<Record<Spelling['style'], string>> = {
  spaceDelimited: ' ',
  pipeDelimited: '|',
  tabDelimited: '\t',
};

export const isNested = (value: unknown): value is object =>
  typeof value === 'object' && value !== null && !JSON.isRawJSON(value);
export const textOf = (value: unknown): string =>
  typeof value === 'string' ? value : value === null ? '' : JSON.stringify(value);

export const escapeAll: Escape = (text) =>
  encodeURIComponent(text.toWellFormed()).replace(
    /[!'()*]/g,
    (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`,
  );

/** `&`, `#` and `+` stay escaped, or a value could add a parameter, end the query or lose a character. */
const escapeUnreserved: Escape = (text) =>
  escapeAll(text)
    .replace(/%(2[14789ACF]|3[ABDF]|40|5[BD])/g, (escaped) => decodeURIComponent(escaped))
    .replace(/%25(?=[\dA-Fa-f]{2})/g, '%');

function itemsOf(value: unknown, escape: Escape): string[] {
  const items: unknown[] = Array.isArray(value)
    ? value
    : isNested(value)
      ? Object.entries(value).flat()
      : [value];
  return items.map((item) => escape(textOf(item)));
}

function joined(value: unknown, { style }: Spelling, escape: Escape): string {
  if (style === 'json') return escape(JSON.stringify(value));
  const delimiter = DELIMITERS[style];
  return itemsOf(value, escape).join(delimiter ? escape(delimiter) : ',');
}

function deepPairs(name: string, value: unknown, escape: Escape): Pair[] {
  if (!isNested(value)) return [[escapeAll(name), escape(textOf(value))]];
  return Object.entries(value).flatMap(([key, each]) => deepPairs(`${name}[${key}]`, each, escape));
}

/** For a query, a form or a cookie. Names and values come escaped. */
export function pairsOf(name: string, value: unknown, spelling: Spelling): Pair[] {
  const { style, explode, allowReserved } = spelling;
  const escape = allowReserved ? escapeUnreserved : escapeAll;
  if (style === 'deepObject') return deepPairs(name, value, escape);
  if (style === 'json' || !explode || !isNested(value))
    return [[escapeAll(name), joined(value, spelling, escape)]];
  return Object.entries(value).map(([key, each]) => [
    escapeAll(Array.isArray(value) ? name : key),
    escape(textOf(each)),
  ]);
}

/** For a path or a header. */
export function spelled(name: string, value: unknown, spelling: Spelling, escape: Escape): string {
  const { style, explode } = spelling;
  if (style === 'matrix')
    return pairsOf(name, value, spelling)
      .map(([key, text]) => (text ? `;${key}=${text}` : `;${key}`))
      .join('');
  const start = style === 'label' ? '.' : '';
  if (style === 'json' || !explode || !isNested(value)) return start + joined(value, spelling, escape);
  const items = Array.isArray(value)
    ? itemsOf(value, escape)
    : Object.entries(value).map(([key, each]) => `${escape(key)}=${escape(textOf(each))}`);
  return start + items.join(start || ',');
}

export const joinPairs = (pairs: Pair[], between: string) =>
  pairs.map((pair) => pair.join('=')).join(between);
