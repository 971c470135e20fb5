import type { ChartRange, TenantLoad } from '@berth/contracts';
import { Group, Progress, Text } from '@mantine/core';
import { Tag, Titled } from '../../display/cells.tsx';
import { type Columns, DataTable, minor } from '../../display/data-table.tsx';
import { formatLatency } from '../../display/format.ts';
import { TextLink } from '../../display/links.tsx';
import { LoadedPanel } from '../../display/panel.tsx';
import { projectPaths } from '../../display/paths.ts';
import { RefreshFailed } from '../../display/query-states.tsx';
import { Segments } from '../../display/segments.tsx';
import { DialogButton } from '../../forms/dialog-button.tsx';
import { useSession } from '../../session/session.tsx';
import { POLLED } from './polling.ts';
import { QuotaForm } from './quota-form.tsx';
import { TenantServers } from './tenant-servers.tsx';

const MOST_SHOWN = 20;
const MOST_PROJECTS = 3;
const HIGH_ERROR_SHARE = 0.05;

export const RANKINGS = [
  { value: 'calls', label: 'Load' },
  { value: 'errors', label: 'Errors' },
  { value: 'p95', label: 'Latency' },
] as const;
export type Ranking = (typeof RANKINGS)[number]['value'];

const ProjectLinks = ({ projects }: TenantLoad) => (
  <Group component="span" gap={8}>
    {projects.slice(0, MOST_PROJECTS).map(({ id, slug }) => (
      <TextLink key={id} to={projectPaths(id).traces}>
        Traces of {slug}
      </TextLink>
    ))}
  </Group>
);

const columnsFor = (mostCalls: number, ranking: Ranking): Columns<TenantLoad> => ({
  Tenant: (load) => (
    <Titled
      title={load.tenant.slug}
      note={<ProjectLinks {...load} />}
      badge={load.suspended && <Tag color="var(--amber)">Suspended</Tag>}
    />
  ),
  Calls: {
    cell: ({ calls }) => (
      <>
        {calls.toLocaleString()}
        <Progress
          size={4}
          mt={4}
          w={{ sm: '9rem' }}
          value={(calls / mostCalls) * 100}
          aria-label="Share of the busiest tenant’s calls"
        />
      </>
    ),
    isMinor: ranking === 'p95',
  },
  Errors: ({ calls, errors }) => (
    <Text inherit c={errors > calls * HIGH_ERROR_SHARE ? 'var(--red)' : undefined}>
      {errors.toLocaleString()}
      {errors > 0 && ` (${Number(((errors / calls) * 100).toFixed(1))}%)`}
    </Text>
  ),
  Refused: minor(({ refused }) => refused.toLocaleString()),
  p50: minor(({ p50 }) => formatLatency(p50)),
  p95: { cell: ({ p95 }) => formatLatency(p95), isMinor: ranking !== 'p95' },
  p99: minor(({ p99 }) => formatLatency(p99)),
});

const actions = ({ tenant }: TenantLoad) => (
  <>
    <DialogButton label="Servers" title={`Servers of ${tenant.slug}`}>
      <TenantServers tenant={tenant} />
    </DialogButton>
    <DialogButton label="Quotas" title={`Quotas of ${tenant.slug}`}>
      <QuotaForm tenantId={tenant.id} />
    </DialogButton>
  </>
);

interface Props {
  range: ChartRange;
  ranking: Ranking;
  onRank: (ranking: string) => void;
}

export function TenantLoads({ range, ranking, onRank }: Props) {
  const { api } = useSession();
  const query = api.useQuery('GET /v1/operations/tenants', { query: { range } }, POLLED);
  return (
    <LoadedPanel
      title="Tenants"
      aside={<Segments label="Rank by" data={[...RANKINGS]} value={ranking} onChange={onRank} />}
      what="the tenants"
      query={query}
    >
      {({ data }) => (
        <>
          <DataTable
            name="Tenants by load"
            columns={columnsFor(Math.max(1, ...data.map(({ calls }) => calls)), ranking)}
            rows={data
              .toSorted((a, b) => (b[ranking] ?? 0) - (a[ranking] ?? 0))
              .slice(0, MOST_SHOWN)
              .map((load) => ({ ...load, id: load.tenant.id }))}
            actions={actions}
            empty="No tenant had a call in this time."
          />
          {query.error && <RefreshFailed error={query.error} />}
        </>
      )}
    </LoadedPanel>
  );
}
