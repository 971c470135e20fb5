import { badCursor, type Page, type PageQuery } from '@berth/contracts';

/** Makes a page of rows that were read with `take: limit + 1`; the extra one shows that there is more. */
export function pageFrom<Row, Item>(
  rows: Row[],
  { limit }: PageQuery,
  cursor: keyof Row | ((row: Row) => string | number | bigint),
  present: (row: Row) => Item,
): Page<Item> {
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  const cursorOf = (row: Row) => (typeof cursor === 'function' ? cursor(row) : row[cursor]);
  return { data: rows.slice(0, limit).map(present), next_cursor: last ? String(cursorOf(last)) : null };
}

export function numericCursor({ cursor }: PageQuery, most: number): number | undefined {
  if (cursor === undefined) return undefined;
  if (/^\d+$/.test(cursor) && Number(cursor) <= most) return Number(cursor);
  throw badCursor();
}

export const whole = <T>(data: T[]): Page<T> => ({ data, next_cursor: null });
