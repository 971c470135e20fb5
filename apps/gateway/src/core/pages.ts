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

/** For a list that has the newest first, and breaks ties by id. */
export const timeCursor = (createdAt: Date, id: string) => `${createdAt.getTime()}_${id}`;

/** A query's condition for the rows that follow a `timeCursor`. */
export function olderThan(cursor: string | undefined, idField: 'id' | 'taskId') {
  if (cursor === undefined) return {};
  const [, time, id] = /^(\d{1,14})_([\w-]+)$/.exec(cursor) ?? [];
  if (!id) throw badCursor();
  const createdAt = new Date(Number(time));
  return { OR: [{ createdAt: { lt: createdAt } }, { createdAt, [idField]: { lt: id } }] };
}
