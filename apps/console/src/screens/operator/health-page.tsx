import type { ChartRange } from '@berth/contracts';
import { Page } from '../../display/page.tsx';
import { Segments } from '../../display/segments.tsx';
import { IN_PLACE, useUrlQuery } from '../../display/use-url-query.ts';
import { CallsInFlight } from './calls-in-flight.tsx';
import { QueueFigures } from './queue-figures.tsx';
import { RANKINGS, TenantLoads } from './tenant-loads.tsx';
import { Workers } from './workers.tsx';

const RANGES: ChartRange[] = ['1h', '6h', '24h', '7d', '30d'];

export function HealthPage() {
  const url = useUrlQuery();
  const range = url.oneOf('range', RANGES) ?? '1h';
  const by = RANKINGS.find(({ value }) => value === url.text('by'))?.value ?? 'calls';
  const show = (changes: Record<string, string>) => url.change({ range, by, ...changes }, IN_PLACE);
  return (
    <Page
      title="Health"
      description="Who is loading this installation, what is running, and where. It refreshes by itself."
      actions={
        <Segments
          label="Time range"
          data={RANGES}
          value={range}
          onChange={(chosen) => show({ range: chosen })}
        />
      }
    >
      <TenantLoads range={range} ranking={by} onRank={(chosen) => show({ by: chosen })} />
      <QueueFigures />
      <CallsInFlight />
      <Workers />
    </Page>
  );
}
