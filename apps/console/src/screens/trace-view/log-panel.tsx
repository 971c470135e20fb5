import type { Span, SpanEvent } from '@berth/contracts';
import { ATTR } from '@berth/contracts/attributes';
import { Code, Progress } from '@mantine/core';
import { clamp } from '@mantine/hooks';
import { memo } from 'react';
import { countOf, formatDuration, formatValue } from '../../display/format.ts';
import { Panel } from '../../display/panel.tsx';
import { Muted } from '../../display/text.tsx';
import { eventsIn } from './events.ts';
import type { TimeRange } from './waterfall/layout.ts';
import classes from './log-panel.module.css';

function ProgressLine({ attributes }: Pick<SpanEvent, 'attributes'>) {
  const done = Number(attributes[ATTR.progress]);
  const total = Number(attributes[ATTR.progressTotal]);
  const percent = clamp((done / total) * 100, 0, 100);
  return (
    <div className={classes.progress}>
      <span>{formatValue(attributes[ATTR.progressMessage])}</span>
      {total > 0 && <Progress aria-label="Progress" w={72} size={4} color="var(--indigo)" value={percent} />}
      <span className={classes.count}>{total > 0 ? `${done}/${total}` : done}</span>
    </div>
  );
}

export const LogPanel = memo(function LogPanel({ spans, range }: { spans: Span[]; range: TimeRange }) {
  const events = eventsIn(spans, 'log', 'progress');
  return (
    <Panel title="Logs and progress" aside={events.length > 0 && countOf(events.length, 'line')}>
      {events.length === 0 ? (
        <Muted p="md">
          Nothing was logged. What a server writes with <Code>console</Code>, and the progress that it
          reports, appear here.
        </Muted>
      ) : (
        <ol className={classes.lines} tabIndex={0}>
          {events.map(({ name, time_ms, attributes }, index) => {
            const level = name === 'log' ? formatValue(attributes[ATTR.logLevel]) : name;
            return (
              <li key={index} className={classes.line} data-level={level}>
                <span className={classes.offset}>+{formatDuration(time_ms - range.start)}</span>
                <span className={classes.level}>{level}</span>
                <div className={classes.text}>
                  {name === 'log' ? (
                    formatValue(attributes[ATTR.logMessage])
                  ) : (
                    <ProgressLine attributes={attributes} />
                  )}
                </div>
              </li>
            );
          })}
        </ol>
      )}
    </Panel>
  );
});
