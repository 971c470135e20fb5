import type { ChartRange, Figures } from '@berth/contracts';
import { Box, Text } from '@mantine/core';
import { type Columns, FramedTable } from '../../display/data-table.tsx';
import { formatLatency } from '../../display/format.ts';
import { TextLink } from '../../display/links.tsx';
import { withQuery } from '../../display/paths.ts';
import { Hint } from '../../display/text.tsx';
import type { FilterChanges } from '../../parts/traces/filters.ts';
import { useProject } from '../../session/project-scope.tsx';
import { useUrlQuery } from '../../display/use-url-query.ts';

type Row = Figures & { server: string; tool?: string };

interface Props {
  title: string;
  rows: Row[];
  range: ChartRange;
  filters: FilterChanges;
}

export function Breakdown({ title, rows, range, filters }: Props) {
  const { paths } = useProject();
  const caller = useUrlQuery().text('caller');
  const columns: Columns<Row> = {
    Name: ({ server, tool }) => (
      <Box miw="7rem">
        <Text span inherit fw={550}>
          <TextLink to={withQuery('', { range, server, tool, caller })}>{tool ?? server}</TextLink>
        </Text>{' '}
        {tool && (
          <Hint span display="inline-block">
            {server}
          </Hint>
        )}
      </Box>
    ),
    Calls: { cell: ({ calls }) => calls.toLocaleString(), isNumber: true },
    Errors: {
      isNumber: true,
      cell: ({ errors, server, tool }) =>
        errors === 0 ? (
          '0'
        ) : (
          <TextLink to={paths.entries({ ...filters, server, tool, status: 'error' })} c="var(--red)" fw={550}>
            {errors.toLocaleString()}
          </TextLink>
        ),
    },
    p50: { cell: ({ p50 }) => formatLatency(p50), isNumber: true, isMinor: true },
    p95: { cell: ({ p95 }) => formatLatency(p95), isNumber: true },
    p99: { cell: ({ p99 }) => formatLatency(p99), isNumber: true, isMinor: true },
  };
  return (
    <FramedTable
      title={title}
      columns={columns}
      rows={rows.map((row) => ({ ...row, id: `${row.server} ${row.tool}` }))}
      empty="No calls in this range."
    />
  );
}
