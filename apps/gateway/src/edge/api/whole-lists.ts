/** Short lists are read whole. They still accept `limit` and `cursor`, so that clients page through all lists alike. */
import { badCursor, type Operation, type Page, PageQuery } from '@berth/contracts';
import { z } from 'zod';

export const WholeListQuery = PageQuery.extend({ limit: PageQuery.shape.limit.unwrap().optional() });

export const isWholeList = ({ query, reply }: Pick<Operation, 'query' | 'reply'>) =>
  reply instanceof z.ZodObject && 'next_cursor' in reply.shape && !(query && 'cursor' in query.shape);

/** All the query parameters that an operation's route takes. */
export const routeQueryOf = (operation: Pick<Operation, 'query' | 'reply'>) =>
  z.object({ ...operation.query?.shape, ...(isWholeList(operation) && WholeListQuery.shape) });

export function sliceWholeList(
  list: Page<unknown>,
  { limit = Infinity, cursor = '0' }: z.infer<typeof WholeListQuery>,
) {
  if (!/^\d{1,9}$/.test(cursor)) throw badCursor();
  const end = Number(cursor) + limit;
  return {
    ...list,
    data: list.data.slice(Number(cursor), end),
    next_cursor: end < list.data.length ? String(end) : null,
  };
}
