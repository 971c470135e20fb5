import type { CallInFlight } from '@berth/contracts';
import { type Columns, LoadedTable, minor } from '../../display/data-table.tsx';
import { formatDuration } from '../../display/format.ts';
import { TextLink } from '../../display/links.tsx';
import { projectPaths } from '../../display/paths.ts';
import { Hint } from '../../display/text.tsx';
import { useSession } from '../../session/session.tsx';
import { POLLED } from './polling.ts';

const MOST_SHOWN = 20;

const COLUMNS: Columns<CallInFlight> = {
  Call: ({ tenant, project, server, trace_id, name }) => (
    <>
      <TextLink to={projectPaths(project.id).trace(trace_id)} fw={550}>
        <bdi>{name}</bdi>
      </TextLink>
      <Hint>
        {tenant.slug} / {project.slug} / {server}
      </Hint>
    </>
  ),
  Caller: minor(({ caller }) => caller),
  'Open for': ({ duration_ms }) => formatDuration(duration_ms),
};

export function CallsInFlight() {
  const { api } = useSession();
  const query = api.useQuery('GET /v1/operations/calls', {}, POLLED);
  const longestFirst = query.data?.data.toSorted((a, b) => b.duration_ms - a.duration_ms);
  const count = longestFirst?.length ?? 0;
  return (
    <LoadedTable
      title="Calls in flight"
      aside={count > MOST_SHOWN ? `The longest ${MOST_SHOWN} of ${count}` : count || undefined}
      columns={COLUMNS}
      query={{ ...query, data: longestFirst?.slice(0, MOST_SHOWN) }}
      empty="No call has been open for a second or more."
    />
  );
}
