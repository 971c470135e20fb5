import type { Page } from '@berth/contracts';
import { Button, Group, Text, VisuallyHidden } from '@mantine/core';
import { useInfiniteQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import classes from './data-table.module.css';
import { Loaded, RefreshFailed } from './query-states.tsx';

export interface Column<T> {
  title: string;
  cell: (row: T) => ReactNode;
  /** Left out in a narrow window. */
  isMinor?: boolean;
}

interface TableProps<T> {
  name: string;
  columns: Column<T>[];
  actions?: (row: T) => ReactNode;
  empty?: ReactNode;
}

type Row = { id: string } | { url: string };

const classOf = ({ isMinor }: { isMinor?: boolean }) => (isMinor ? classes.minor : undefined);

export function DataTable<T extends Row>({
  name,
  columns,
  actions,
  empty,
  rows,
}: TableProps<T> & { rows: T[] }) {
  if (rows.length === 0) {
    return (
      <Text size="sm" c="dimmed" ta="center" py={40} px="md">
        {empty}
      </Text>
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
            <tr key={'id' in row ? row.id : row.url}>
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
  /** What `load` depends on. */
  of?: unknown[];
  load: (cursor: string | undefined) => Promise<Page<T>>;
}

/** A list of the API, a page at a time. */
export function PagedTable<T extends Row>({ of = [], load, ...table }: PagedProps<T>) {
  const query = useInfiniteQuery({
    queryKey: ['pages', table.name, ...of],
    queryFn: ({ pageParam }) => load(pageParam || undefined),
    initialPageParam: '',
    getNextPageParam: (page) => page.next_cursor,
  });
  return (
    <Loaded what={table.name.toLowerCase()} query={query}>
      {({ pages }) => (
        <>
          <DataTable {...table} rows={pages.flatMap(({ data }) => data)} />
          {query.error && <RefreshFailed error={query.error} />}
          {query.hasNextPage && (
            <Group h={48} justify="center" style={{ borderTop: '1px solid var(--faint-line)' }}>
              <Button
                variant="default"
                size="xs"
                loading={query.isFetchingNextPage}
                onClick={() => void query.fetchNextPage()}
              >
                Load more
              </Button>
            </Group>
          )}
        </>
      )}
    </Loaded>
  );
}
