import type { ChartRange, Figures } from '@berth/contracts';
import { Box, Text } from '@mantine/core';
import { type Column, DataTable } from '../../display/data-table.tsx';
import { TextLink } from '../../display/links.tsx';
import { Panel } from '../../display/panel.tsx';
import { paths } from '../../display/paths.ts';
import { Hint } from '../../display/text.tsx';
import { useProject } from '../../session/project-scope.tsx';
import { formatLatency, PERCENTILES } from './latency.ts';

type Row = Figures & { server: string; tool?: string };

export function Breakdown({ title, rows, range }: { title: string; rows: Row[]; range: ChartRange }) {
  const { id } = useProject();
  const columns: Column<Row>[] = [
    {
      title: 'Name',
      cell: ({ server, tool }) => (
        <Box miw="7rem">
          <Text span inherit fw={550}>
            <TextLink to={`?${new URLSearchParams({ range, server, ...(tool && { tool }) })}`}>
              {tool ?? server}
            </TextLink>
          </Text>{' '}
          {tool && (
            <Hint span display="inline-block">
              {server}
            </Hint>
          )}
        </Box>
      ),
    },
    { title: 'Calls', cell: ({ calls }) => calls.toLocaleString(), isNumber: true },
    {
      title: 'Errors',
      isNumber: true,
      cell: ({ errors, server, tool }) =>
        errors === 0 ? (
          '0'
        ) : (
          <TextLink
            to={paths.entries(id, { server, tool, status: 'error', last: range })}
            c="var(--red)"
            fw={550}
          >
            {errors.toLocaleString()}
          </TextLink>
        ),
    },
    ...PERCENTILES.map((name) => ({
      title: name,
      cell: (row: Row) => formatLatency(row[name]),
      isNumber: true,
      isMinor: name !== 'p95',
    })),
  ];
  return (
    <Panel title={title}>
      <DataTable
        name={title}
        columns={columns}
        rows={rows.map((row) => ({ ...row, id: `${row.server} ${row.tool}` }))}
        empty="No calls in this range."
      />
    </Panel>
  );
}
