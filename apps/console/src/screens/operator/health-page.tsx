import type { ChartRange } from '@berth/contracts';
import { useSearchParams } from 'react-router';
import { Page } from '../../display/page.tsx';
import { Segments } from '../../display/segments.tsx';
import { CallsInFlight } from './calls-in-flight.tsx';
import { QueueFigures } from './queue-figures.tsx';
import { RANKINGS, TenantLoads } from './tenant-loads.tsx';
import { Workers } from './workers.tsx';

const RANGES: ChartRange[] = ['1h', '6h', '24h', '7d', '30d'];

export function HealthPage() {
  const [params, setParams] = useSearchParams();
  const range = RANGES.find((each) => each === params.get('range')) ?? '1h';
  const by = RANKINGS.find(({ value }) => value === params.get('by'))?.value ?? 'calls';
  const show = (changes: Record<string, string>) =>
    setParams({ range, by, ...changes }, { replace: true, preventScrollReset: true });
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
