import type { CallInFlight } from '@berth/contracts';
import { Anchor, Text } from '@mantine/core';
import { Link } from 'react-router';
import { type Column, DataTable } from '../../display/data-table.tsx';
import { formatDuration } from '../../display/format.ts';
import { Panel } from '../../display/panel.tsx';
import { paths } from '../../display/paths.ts';
import { Loaded } from '../../display/query-states.tsx';
import { useSession } from '../../session/session.tsx';
import { useHealth } from './use-health.ts';

const MOST_SHOWN = 20;

const COLUMNS: Column<CallInFlight>[] = [
  {
    title: 'Call',
    cell: ({ tenant, project, server, trace_id, name }) => (
      <>
        <Anchor component={Link} to={paths.trace(project.id, trace_id)} inherit fw={550}>
          <bdi>{name}</bdi>
        </Anchor>
        <Text size="xs" c="dimmed">
          {tenant.slug} / {project.slug} / {server}
        </Text>
      </>
    ),
  },
  { title: 'Caller', cell: ({ caller }) => caller, isMinor: true },
  { title: 'Open for', cell: ({ duration_ms }) => formatDuration(duration_ms) },
];

export function CallsInFlight() {
  const { api } = useSession();
  const query = useHealth(['calls'], () => api.send('GET /v1/operations/calls'));
  const count = query.data?.data.length ?? 0;
  return (
    <Panel
      title="Calls in flight"
      aside={count > MOST_SHOWN ? `The longest ${MOST_SHOWN} of ${count}` : count || undefined}
    >
      <Loaded what="the calls" query={query}>
        {({ data }) => (
          <DataTable
            name="Calls in flight"
            columns={COLUMNS}
            rows={data.toSorted((a, b) => b.duration_ms - a.duration_ms).slice(0, MOST_SHOWN)}
            empty="No call has been open for a second or more."
          />
        )}
      </Loaded>
    </Panel>
  );
}
