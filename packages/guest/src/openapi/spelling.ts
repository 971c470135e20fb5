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

export const unescaped: Escape = (text) => text;

/** Keeps escapes, and the reserved characters that are not among `unsafe`. */
export const escapeOnly =
  (unsafe: string): Escape =>
  (text) =>
    escapeAll(text)
      .replace(/%(2[146789ABCF]|3[ABDF]|40|5[BD])/g, (escaped) =>
        unsafe.includes(decodeURIComponent(escaped)) ? escaped : decodeURIComponent(escaped),
      )
      .replace(/%25(?=[\dA-Fa-f]{2})/g, '%');

/** In a query or a form, `&` would add a parameter, and `+` would be read as a space. */
export const queryEscape = (spelling?: Spelling) => (spelling?.allowReserved ? escapeOnly('&+') : escapeAll);

/** As in RFC 6570, a member that is null is not there. */
export const membersOf = (value: object): [string, unknown][] =>
  Object.entries(value).filter(([, each]) => each !== null);

function joined(value: unknown, [style, ...inner]: Spelling['style'][], escape: Escape): string {
  if (!isNested(value)) return escape(textOf(value));
  const delimiter = style && DELIMITERS[style];
  const items = membersOf(value).flatMap(([key, each]) => [
    ...(Array.isArray(value) ? [] : [escape(key)]),
    itemOf(each, inner, escape),
  ]);
  return items.join(delimiter ? escape(delimiter) : ',');
}

const itemOf = (item: unknown, styles: Spelling['style'][], escape: Escape) =>
  styles.length > 0 ? joined(item, styles, escape) : escape(textOf(item));

function deepPairs(name: string, value: unknown): Pair[] {
  if (!isNested(value)) return [[name, textOf(value)]];
  return membersOf(value).flatMap(([key, each]) => deepPairs(`${name}[${key}]`, each));
}

/** For a query, a form, parts or a cookie. Only the values come escaped. */
export function pairsOf(name: string, value: unknown, spelling: Spelling, escape: Escape): Pair[] {
  const { style, explode, inner = [] } = spelling;
  if (style === 'deepObject') return deepPairs(name, value).map(([key, text]) => [key, escape(text)]);
  if (!explode || !isNested(value)) return [[name, joined(value, [style, ...inner], escape)]];
  if (Array.isArray(value)) return membersOf(value).map(([, item]) => [name, itemOf(item, inner, escape)]);
  // A list in an exploded object repeats its name, as it would if it were a parameter itself.
  return membersOf(value).flatMap(([key, each]): Pair[] =>
    Array.isArray(each) ? pairsOf(key, each, spelling, escape) : [[key, escape(textOf(each))]],
  );
}

/** For a path or a header. */
export function spelled(name: string, value: unknown, spelling: Spelling, escape: Escape): string {
  const { style, explode, inner = [] } = spelling;
  if (style === 'matrix')
    return pairsOf(name, value, spelling, escape)
      .map(([key, text]) => `;${escapeAll(key)}${text && `=${text}`}`)
      .join('');
  const start = style === 'label' ? '.' : '';
  if (!explode || !isNested(value)) return start + joined(value, [style, ...inner], escape);
  const items = membersOf(value).map(
    ([key, each]) => (Array.isArray(value) ? '' : `${escape(key)}=`) + escape(textOf(each)),
  );
  return start + items.join(start || ',');
}

export const queryOf = (pairs: Pair[]) => pairs.map(([name, text]) => `${escapeAll(name)}=${text}`).join('&');
