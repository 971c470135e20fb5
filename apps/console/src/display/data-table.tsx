import { Group, VisuallyHidden } from '@mantine/core';
import { useInfiniteQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Pages } from '../api/client.ts';
import { PlainButton } from './buttons.tsx';
import { Muted } from './text.tsx';
import classes from './data-table.module.css';
import { Loaded, RefreshFailed } from './query-states.tsx';
import { useHeldRows } from './use-held-rows.ts';

export interface Column<T> {
  title: string;
  cell: (row: T) => ReactNode;
  /** Left out in a narrow window. */
  isMinor?: boolean;
  isNumber?: boolean;
}

interface TableProps<T> {
  name: string;
  columns: Column<T>[];
  actions?: (row: T) => ReactNode;
  empty?: ReactNode;
}

type Row = { id: string } | { url: string };

const keyOf = (row: Row) => ('id' in row ? row.id : row.url);

const classOf = <T,>({ isMinor, isNumber }: Column<T>) =>
  [isMinor && classes.minor, isNumber && classes.number].filter(Boolean).join(' ');

export function DataTable<T extends Row>({
  name,
  columns,
  actions,
  empty,
  rows,
}: TableProps<T> & { rows: T[] }) {
  if (rows.length === 0) {
    return (
      <Muted ta="center" py={40} px="md">
        {empty}
      </Muted>
    );
  }
  return (
    <div className={classes.scroller}>
      <table className={classes.table} aria-label={name}>
        <thead>
          <tr>
            {columns.map((column) => (
              <th key={column.title} className={classOf(column)}>
                {column.title}
              </th>
            ))}
            {actions && (
              <th>
                <VisuallyHidden>Actions</VisuallyHidden>
              </th>
            )}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={keyOf(row)}>
              {columns.map((column) => (
                <td key={column.title} className={classOf(column)}>
                  {column.cell(row)}
                </td>
              ))}
              {actions && (
                <td>
                  <div className={classes.actions}>{actions(row)}</div>
                </td>
              )}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

interface PagedProps<T> extends TableProps<T> {
  pages: Pages<T>;
  /** For a list that changes by itself. */
  pollMs?: number;
  /** Someone is reading it, so its rows must not move. */
  isHeld?: boolean;
}

/** A list of the API, a page at a time. */
export function PagedTable<T extends Row>({ pages: { key, load }, pollMs, isHeld, ...table }: PagedProps<T>) {
  const query = useInfiniteQuery({
    queryKey: ['pages', ...key],
    queryFn: ({ pageParam }) => load(pageParam || undefined),
    initialPageParam: '',
    getNextPageParam: (page) => page.next_cursor,
    refetchInterval: pollMs,
  });
  const pages = query.data?.pages ?? [];
  const hold = isHeld ? JSON.stringify([key, pages.length]) : undefined;
  const rows = useHeldRows(
    pages.flatMap(({ data }) => data),
    keyOf,
    hold,
  );
  return (
    <Loaded what={table.name.toLowerCase()} query={query}>
      {() => (
        <>
          <DataTable {...table} rows={rows} />
          {query.error && <RefreshFailed error={query.error} />}
          {query.hasNextPage && (
            <Group h={48} justify="center" style={{ borderTop: '1px solid var(--faint-line)' }}>
              <PlainButton loading={query.isFetchingNextPage} onClick={() => void query.fetchNextPage()}>
                Load more
              </PlainButton>
            </Group>
          )}
        </>
      )}
    </Loaded>
  );
}
