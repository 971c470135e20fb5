import type { Table } from '@berth/contracts';
import { Group, Stack } from '@mantine/core';
import { keepPreviousData } from '@tanstack/react-query';
import { useSearchParams } from 'react-router';
import { PlainButton } from '../../display/buttons.tsx';
import { NotFound } from '../../display/error-pages.tsx';
import { BackLink } from '../../display/links.tsx';
import { Page } from '../../display/page.tsx';
import { Loaded } from '../../display/query-states.tsx';
import { Sheet } from '../../display/sheet.tsx';
import { Hint } from '../../display/text.tsx';
import { useUrlQuery } from '../../display/use-url-query.ts';
import { useProject } from '../../session/project-scope.tsx';
import { ResultGrid } from './result-grid.tsx';

const PAGE_SIZE = 50;
/** Types that PostgreSQL cannot sort. */
const UNORDERED = /^(json|xml|point|line|lseg|box|path|polygon|circle)\b/;

const quoted = (name: string) => `"${name.replaceAll('"', '""')}"`;

const rangeOf = (offset: number, count: number) =>
  count === 0 ? 'No rows' : `Rows ${offset + 1} to ${offset + count}`;

function Rows({ table }: { table: Table }) {
  const { api } = useProject();
  const url = useUrlQuery();
  const page = Math.max(1, Number.parseInt(url.text('page') ?? '') || 1);
  const offset = (page - 1) * PAGE_SIZE;
  const key = table.columns.find(({ type }) => !UNORDERED.test(type));
  // Rows that tie would come in any order, and so on two pages or none. Where each is stored tells them apart.
  const order = key ? `${quoted(key.name)}, ctid` : 'ctid';
  // One row more than is shown tells whether there is a next page.
  const statement = `SELECT * FROM ${quoted(table.name)} ORDER BY ${order} LIMIT ${PAGE_SIZE + 1} OFFSET ${offset}`;
  const query = api.useQuery(
    'POST /v1/projects/:pid/sql',
    { body: { query: statement } },
    {
      placeholderData: keepPreviousData,
      // Every statement is recorded, so none is sent unasked.
      refetchOnWindowFocus: false,
    },
  );
  const turn = (label: string, to: number, isPossible: boolean) => (
    <PlainButton disabled={!isPossible} onClick={() => url.change({ page: String(to) })}>
      {label}
    </PlainButton>
  );
  return (
    <Page
      title={table.name}
      description={key ? `Its rows, in the order of ${key.name}.` : 'Its rows.'}
      isWide
    >
      <Sheet>
        <Loaded what="the rows" query={query}>
          {({ rows }) => (
            <>
              <ResultGrid name="Rows" columns={table.columns} rows={rows.slice(0, PAGE_SIZE)} />
              <Group h={48} px="md" gap="xs">
                <Hint flex={1}>
                  {query.isPlaceholderData ? 'Loading…' : rangeOf(offset, Math.min(PAGE_SIZE, rows.length))}
                </Hint>
                {turn('Previous', page - 1, page > 1)}
                {turn('Next', page + 1, rows.length > PAGE_SIZE)}
              </Group>
            </>
          )}
        </Loaded>
      </Sheet>
    </Page>
  );
}

export function RowsPage() {
  const { api, paths } = useProject();
  const [params] = useSearchParams();
  const query = api.useList('GET /v1/projects/:pid/tables');
  return (
    <Stack gap={6}>
      <BackLink to={paths.data}>Back to tables</BackLink>
      <Loaded what="the table" query={query}>
        {(tables) => {
          // Only a name that the API listed goes into a statement, never the URL's own text.
          const table = tables.find(({ name }) => name === params.get('table'));
          return table ? (
            <Rows key={table.name} table={table} />
          ) : (
            <NotFound title="No such table">It may have been dropped or renamed.</NotFound>
          );
        }}
      </Loaded>
    </Stack>
  );
}
