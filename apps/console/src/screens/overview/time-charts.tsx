import '@mantine/charts/styles.css';
import type { Charts } from '@berth/contracts';
import { BarChart, type ChartSeries, ChartTooltip, LineChart } from '@mantine/charts';
import { Box, Center, Group, SimpleGrid } from '@mantine/core';
import type { ReactNode } from 'react';
import type { TooltipProps } from 'recharts';
import { formatDuration } from '../../display/format.ts';
import { PaddedPanel } from '../../display/panel.tsx';

const DAY_MS = 86_400_000;
const STEP_NAMES: Record<number, string> = { 60_000: 'minute', 3_600_000: 'hour', [DAY_MS]: 'day' };
const HEIGHT = 216;
const CLOCK = { hour: '2-digit', minute: '2-digit', hourCycle: 'h23' } as const;
const DAY = { month: 'short', day: 'numeric' } as const;
const clock = new Intl.DateTimeFormat(undefined, CLOCK);
const dayAndClock = new Intl.DateTimeFormat(undefined, { ...DAY, ...CLOCK });

const OUTCOMES = [
  { name: 'others', label: 'Without error', color: 'var(--indigo)' },
  { name: 'failed', label: 'Failed', color: 'var(--red)' },
  { name: 'refused', label: 'Refused', color: 'var(--gold)' },
];

const LATENCIES = [
  { name: 'p50', label: 'p50', color: 'var(--mint)' },
  { name: 'p95', label: 'p95', color: 'var(--gold)' },
  { name: 'p99', label: 'p99', color: 'var(--violet)' },
];

const formatCount = (count: number) => count.toLocaleString();

interface PanelProps {
  title: string;
  series: ChartSeries[];
  isEmpty: boolean;
  children: ReactNode;
}

function ChartPanel({ title, series, isEmpty, children }: PanelProps) {
  const legend = series.map(({ name, label, color }) => (
    <Group key={name} gap={5} wrap="nowrap">
      <Box w={8} h={8} bdrs={2} bg={color} /> {label}
    </Group>
  ));
  return (
    <PaddedPanel title={title} aside={legend} pl={4} pb="xs">
      {isEmpty ? (
        <Center h={HEIGHT} c="dimmed">
          No calls in this range
        </Center>
      ) : (
        children
      )}
    </PaddedPanel>
  );
}

export function TimeCharts({ charts: { points, step_ms, total } }: { charts: Charts }) {
  const data = points.map((point) => ({
    ...point,
    others: point.calls - point.errors,
    failed: point.errors - point.refused,
  }));
  const tick = points.length * step_ms > 2 * DAY_MS ? dayAndClock : clock;
  const shared = (series: ChartSeries[], valueFormatter: (value: number) => string) => {
    const content: TooltipProps['content'] = ({ label, payload }) =>
      label !== undefined && (
        <ChartTooltip
          label={dayAndClock.format(new Date(label))}
          payload={payload}
          series={series}
          valueFormatter={valueFormatter}
        />
      );
    return {
      h: HEIGHT,
      data,
      dataKey: 'at',
      series,
      valueFormatter,
      textColor: 'var(--dimmed)',
      gridColor: 'var(--line)',
      tickLine: 'none' as const,
      xAxisProps: {
        minTickGap: 32,
        interval: 'equidistantPreserveStart' as const,
        tickFormatter: (at: string) => tick.format(new Date(at)),
      },
      tooltipProps: { content },
    };
  };
  return (
    <SimpleGrid cols={{ base: 1, md: 2 }}>
      <ChartPanel
        title={`Calls per ${STEP_NAMES[step_ms] ?? formatDuration(step_ms)}`}
        series={OUTCOMES}
        isEmpty={total.calls === 0}
      >
        <BarChart
          {...shared(OUTCOMES, formatCount)}
          type="stacked"
          yAxisProps={{ allowDecimals: false }}
          barChartProps={{ barCategoryGap: '12%' }}
        />
      </ChartPanel>
      <ChartPanel title="Latency" series={LATENCIES} isEmpty={total.p50 === null}>
        {/* Without dots, a step between two quiet ones would not be drawn. */}
        <LineChart
          {...shared(LATENCIES, formatDuration)}
          curveType="linear"
          connectNulls={false}
          strokeWidth={1.5}
          dotProps={{ r: 1.5 }}
          yAxisProps={{ width: 68 }}
        />
      </ChartPanel>
    </SimpleGrid>
  );
}
