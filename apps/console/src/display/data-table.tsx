import { Group, VisuallyHidden } from '@mantine/core';
import { useMediaQuery } from '@mantine/hooks';
import { useInfiniteQuery } from '@tanstack/react-query';
import { type ComponentProps, Fragment, type ReactNode } from 'react';
import type { Pages } from '../api/client.ts';
import { PlainButton } from './buttons.tsx';
import classes from './data-table.module.css';
import { Panel } from './panel.tsx';
import { Loaded, type Query, RefreshFailed } from './query-states.tsx';
import { Sheet } from './sheet.tsx';
import { Muted } from './text.tsx';
import { useHeldRows } from './use-held-rows.ts';
import type { useReading } from './use-reading.ts';

type Cell<T> = (row: T) => ReactNode;

interface Column<T> {
  cell: Cell<T>;
  /** In a narrow window, it moves to a line below its row. */
  isMinor?: boolean;
  isNumber?: boolean;
}

/** By title. One that is false is left out. */
export type Columns<T> = Record<string, Cell<T> | Column<T> | false>;

export const minor = <T,>(cell: Cell<T>): Column<T> => ({ cell, isMinor: true });

interface TableProps<T> {
  name: string;
  columns: Columns<T>;
  actions?: Cell<T>;
  empty?: ReactNode;
}

/** The first of these that a row has tells it from the others. */
type Row = { id: string } | { url: string } | { name: string };

const keyOf = (row: Row) => ('id' in row ? row.id : 'url' in row ? row.url : row.name);

function laidOut<T>(title: string, column: Cell<T> | Column<T>) {
  const { cell, isMinor, isNumber }: Column<T> = 'cell' in column ? column : { cell: column };
  return { title, cell, isMinor, className: isNumber ? classes.number : undefined };
}

export function DataTable<T extends Row>(props: TableProps<T> & { rows: T[] }) {
  const { name, actions, empty, rows } = props;
  const isNarrow = useMediaQuery('(width < 48rem)', undefined, { getInitialValueInEffect: false });
  const all = Object.entries(props.columns).flatMap(([title, given]) => (given ? laidOut(title, given) : []));
  const below = all.filter(({ isMinor }) => isNarrow && isMinor);
  const columns = all.filter((column) => !below.includes(column));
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
              <th key={column.title} className={column.className}>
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
            <Fragment key={keyOf(row)}>
              <tr>
                {columns.map((column) => (
                  <td key={column.title} className={column.className}>
                    {column.cell(row)}
                  </td>
                ))}
                {actions && (
                  <td>
                    <div className={classes.actions}>{actions(row)}</div>
                  </td>
                )}
              </tr>
              {below.length > 0 && (
                <tr className={classes.below}>
                  <td colSpan={columns.length + (actions ? 1 : 0)}>
                    <dl>
                      {below.map(({ title, cell }) => (
                        <div key={title}>
                          <dt>{title}</dt>
                          <dd>{cell(row)}</dd>
                        </div>
                      ))}
                    </dl>
                  </td>
                </tr>
              )}
            </Fragment>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** With a title it is a `Panel`, and has that name unless it is given another. Without one, it is a `Sheet`. */
type Heading = { title: string; name?: string } | { title?: undefined; name: string };
type FramedProps<T> = Omit<TableProps<T>, 'name'> & Heading & { aside?: ReactNode };

const nameOf = ({ title, name }: Heading) => (title === undefined ? name : (name ?? title));

const Frame = ({ title, aside, ...props }: ComponentProps<'div'> & { aside?: ReactNode }) =>
  title ? (
    <Panel title={title} aside={aside}>
      {props.children}
    </Panel>
  ) : (
    <Sheet {...props} />
  );

/** A list that is at hand already. */
export const FramedTable = <T extends Row>(props: FramedProps<T> & { rows: T[] }) => (
  <Frame title={props.title} aside={props.aside}>
    <DataTable {...props} name={nameOf(props)} />
  </Frame>
);

/** A list that is read whole. */
export const LoadedTable = <T extends Row>(props: FramedProps<T> & { query: Query<T[]> }) => (
  <Frame title={props.title} aside={props.aside}>
    <Loaded what={nameOf(props).toLowerCase()} query={props.query}>
      {(rows) => <DataTable {...props} name={nameOf(props)} rows={rows} />}
    </Loaded>
  </Frame>
);

interface PagedProps<T> {
  pages: Pages<T>;
  /** For a list that changes by itself. */
  pollMs?: number;
  /** While someone is reading it, its rows must not move. */
  reading?: ReturnType<typeof useReading>;
}

/** A list of the API, a page at a time. */
export function PagedTable<T extends Row>(props: FramedProps<T> & PagedProps<T>) {
  const { pages: source, pollMs, reading, title, aside, ...table } = props;
  const { key, load, ...options } = source;
  const query = useInfiniteQuery({
    ...options,
    queryKey: ['pages', ...key],
    queryFn: ({ pageParam }) => load(pageParam || undefined),
    initialPageParam: '',
    getNextPageParam: (page) => page.next_cursor,
    refetchInterval: pollMs,
  });
  const pages = query.data?.pages ?? [];
  const hold = reading?.isReading ? JSON.stringify([key, pages.length]) : undefined;
  const rows = useHeldRows(
    pages.flatMap(({ data }) => data),
    keyOf,
    hold,
  );
  return (
    <Frame title={title} aside={aside} {...reading?.listProps}>
      <Loaded what={nameOf(props).toLowerCase()} query={query}>
        {() => (
          <>
            <DataTable
              {...table}
              name={nameOf(props)}
              rows={rows}
              empty={query.hasNextPage ? 'None so far. There is more to search.' : table.empty}
            />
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
    </Frame>
  );
}
