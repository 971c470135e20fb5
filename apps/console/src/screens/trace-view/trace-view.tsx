import type { TraceDetail } from '@berth/contracts';
import { ATTR } from '@berth/contracts/attributes';
import { Stack } from '@mantine/core';
import { useMemo } from 'react';
import { useSearchParams } from 'react-router';
import { Tag } from '../../display/cells.tsx';
import { countOf, formatValue } from '../../display/format.ts';
import { Panel } from '../../display/panel.tsx';
import { IN_PLACE } from '../../display/use-url-query.ts';
import { Cards } from './cards.tsx';
import { lacksSpans } from './completeness.ts';
import { CurlButton } from './curl-button.tsx';
import { SourceDialog } from './frame-source.tsx';
import { LogPanel } from './log-panel.tsx';
import { RelatedEntries } from './related-entries.tsx';
import { ReplayButton } from './replay/replay-button.tsx';
import { requestAround } from './request-around.ts';
import { spansOfRun } from './runs.ts';
import { SpanDetails } from './span-details.tsx';
import { TraceHeader } from './trace-header.tsx';
import { rangeOf } from './waterfall/layout.ts';
import { Legend } from './waterfall/legend.tsx';
import { Waterfall } from './waterfall/waterfall.tsx';
import classes from './trace-view.module.css';
import { Trigger } from './trigger.tsx';

export function TraceView({ trace }: { trace: TraceDetail }) {
  const { spans } = trace;
  const [params, setParams] = useSearchParams();
  const range = useMemo(() => rangeOf(spans), [spans]);
  const spanWith = (id: string | null) => spans.find((span) => span.id === id);
  const selected = spanWith(params.get('span')) ?? spanWith(trace.span_id);
  const select = (span: string) => setParams({ span }, IN_PLACE);
  const around = requestAround(trace, selected);
  const request = spanWith(around.span_id);
  const session = formatValue(request?.attributes[ATTR.session]);
  const run = spansOfRun(around.span_id, spans);
  // A task goes on after its request has been answered.
  const isRunning = run.some(
    ({ id, parent_id, running }) => running && [id, parent_id].includes(around.span_id),
  );
  const actions = request && (
    <>
      <CurlButton trace={around} request={request} />
      <ReplayButton trace={{ ...around, spans }} />
    </>
  );
  const summary = (
    <>
      {!isRunning && lacksSpans(run) && (
        <span role="status">
          <Tag color="var(--amber)">Waiting for more spans</Tag>
        </span>
      )}
      {countOf(spans.length, 'span')}
    </>
  );
  return (
    <Stack>
      <TraceHeader trace={around} request={request} spans={spans} isRunning={isRunning} actions={actions} />
      <div className={classes.columns}>
        <Stack>
          <Cards spans={run} />
          <Panel title="Timeline" aside={summary}>
            <Waterfall spans={spans} range={range} selectedId={selected?.id ?? ''} onSelect={select} />
            <Legend spans={spans} />
          </Panel>
        </Stack>
        <Stack className={classes.details}>
          <aside aria-label="Selected span">
            {selected && <SpanDetails key={selected.id} span={selected} spans={spans} range={range} />}
          </aside>
          {request && request !== selected && <Trigger request={request} onSelect={select} />}
        </Stack>
        <Stack>
          <LogPanel spans={run} range={range} />
          <RelatedEntries
            title="Replays of this call"
            filters={{ replay_of: trace.id }}
            spanId={around.span_id}
          />
          {session && (
            <RelatedEntries title="Calls of this session" filters={{ session }} spanId={around.span_id} />
          )}
        </Stack>
      </div>
      <SourceDialog traceId={trace.id} />
    </Stack>
  );
}
