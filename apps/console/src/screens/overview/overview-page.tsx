import type { ChartRange, Charts } from '@berth/contracts';
import { Group, Pill, SimpleGrid, Skeleton } from '@mantine/core';
import { keepPreviousData } from '@tanstack/react-query';
import { lazy, Suspense } from 'react';
import { Page } from '../../display/page.tsx';
import { Loaded, RefreshFailed } from '../../display/query-states.tsx';
import { Segments } from '../../display/segments.tsx';
import { useUrlQuery } from '../../display/use-url-query.ts';
import { Choice } from '../../forms/choice.tsx';
import { SampleTrafficButton } from '../../parts/demo/sample-traffic-button.tsx';
import { useServers } from '../../parts/servers/use-server.ts';
import { useProject } from '../../session/project-scope.tsx';
import { Breakdown } from './breakdown.tsx';
import { CallersPanel } from './callers-panel.tsx';
import { Totals } from './totals.tsx';
import { UsagePanel } from './usage-panel.tsx';

// The chart library is larger than the rest of the console.
const TimeCharts = lazy(async () => ({ default: (await import('./time-charts.tsx')).TimeCharts }));

const POLL_MS = 5000;
const CHARTS_HEIGHT = 290;
const RANGES: ChartRange[] = ['1h', '6h', '24h', '7d', '30d'];

/** The charts begin at a whole step, which is later than the range's name says. */
const countedIn = ({ points, callers }: Charts, caller: string | undefined) => ({
  only: 'calls',
  since: points[0]?.at,
  caller: callers.find(({ id }) => id === caller)?.name,
});

export function OverviewPage() {
  const { api, tenant, slug } = useProject();
  const { data: servers = [] } = useServers();
  const url = useUrlQuery();
  const range = url.oneOf('range', RANGES) ?? '1h';
  const [server, tool, caller] = ['server', 'tool', 'caller'].map(url.text);
  const query = api.useQuery(
    'GET /v1/projects/:pid/charts',
    { query: { range, server, tool, caller } },
    { refetchInterval: POLL_MS, placeholderData: keepPreviousData },
  );

  const figures = (charts: Charts) => (
    <>
      <Totals total={charts.total} range={range} filters={{ ...countedIn(charts, caller), server, tool }} />
      <Suspense fallback={<Skeleton h={CHARTS_HEIGHT} />}>
        <TimeCharts charts={charts} />
      </Suspense>
      <SimpleGrid cols={{ base: 1, xl: 2 }} style={{ alignItems: 'start' }}>
        <Breakdown
          title="Servers and functions"
          rows={charts.servers}
          range={range}
          filters={countedIn(charts, caller)}
        />
        <Breakdown
          title="Tools and prompts"
          rows={charts.tools}
          range={range}
          filters={countedIn(charts, caller)}
        />
        <CallersPanel callers={charts.callers} query={{ range, server, tool, caller }} />
      </SimpleGrid>
    </>
  );
  return (
    <Page
      title="Overview"
      description={`Calls to ${tenant.slug}/${slug}, including those that sampling did not keep.`}
      actions={<SampleTrafficButton variant="default" />}
      isWide
    >
      <Group role="search" aria-label="Filters" gap="xs">
        <Segments
          label="Range"
          data={RANGES}
          value={range}
          onChange={(chosen) => url.change({ range: chosen })}
        />
        <Choice
          label="Server"
          value={server}
          options={[
            ...servers.map((each) => each.slug),
            ...(query.data?.servers.map((each) => each.server) ?? []),
          ]}
          onChange={(chosen) => url.change({ server: chosen, tool: undefined })}
        />
        <Choice
          label="Tool"
          value={tool}
          options={query.data?.tools.map((each) => each.tool) ?? []}
          onChange={(chosen) => url.change({ tool: chosen })}
        />
        {caller && (
          <Pill
            size="md"
            withRemoveButton
            removeButtonProps={{ 'aria-label': 'Show all callers', 'aria-hidden': false, tabIndex: 0 }}
            onRemove={() => url.change({ caller: undefined })}
          >
            Caller: {query.data?.callers.find(({ id }) => id === caller)?.name ?? caller}
          </Pill>
        )}
      </Group>
      {query.data && query.error && <RefreshFailed error={query.error} />}
      <Loaded what="the charts" query={query}>
        {figures}
      </Loaded>
      <UsagePanel />
    </Page>
  );
}
