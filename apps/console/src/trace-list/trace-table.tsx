import type { Trace } from '@berth/contracts';
import { type KeyboardEvent, memo } from 'react';
import { Link, useLocation } from 'react-router';
import { formatDuration, formatTime } from '../display/format.ts';
import { StatusIcon } from '../display/status.tsx';
import { TraceName } from '../display/trace-name.tsx';
import { sourceNoteOf } from '../display/trace-source.ts';
import { useProject } from '../projects/project-scope.tsx';
import { paths } from '../shell/paths.ts';
import classes from './trace-table.module.css';

const SLOW_MS = 1000;
const FULL_METER_MS = 30_000;
const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1, j: 1, k: -1 };

/** Logarithmic and fixed, so that a row's meter does not change when a slower call arrives. */
const meterShare = (ms: number) => Math.min(1, Math.log1p(ms) / Math.log1p(FULL_METER_MS));

function moveFocus(event: KeyboardEvent<HTMLElement>) {
  const step = STEPS[event.key];
  if (!step || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  const links = [...event.currentTarget.querySelectorAll('a')];
  links[links.findIndex((link) => link === event.target) + step]?.focus();
}

const Row = memo(function Row({ trace }: { trace: Trace }) {
  const project = useProject();
  const { search } = useLocation();
  return (
    <tr className={classes.row}>
      <td>
        <div className={classes.request}>
          <StatusIcon status={trace.status} />
          {/* Requests may share a trace, so the link names this one's span. */}
          <Link
            to={`${paths.trace(project.id, trace.id)}?span=${trace.span_id}`}
            state={{ listSearch: search }}
            className={classes.link}
          >
            <TraceName trace={trace} />
          </Link>
        </div>
      </td>
      <td className={classes.server}>
        {trace.server} <span className={classes.quiet}>{sourceNoteOf(trace)}</span>
      </td>
      <td className={`${classes.caller} ${classes.quiet}`}>{trace.caller}</td>
      <td className={classes.duration}>
        <div className={classes.measure}>
          {formatDuration(trace.duration_ms)}
          <span className={classes.meter} data-slow={trace.duration_ms >= SLOW_MS || undefined}>
            <span style={{ width: `${meterShare(trace.duration_ms) * 100}%` }} />
          </span>
        </div>
      </td>
      <td className={`${classes.started} ${classes.quiet}`}>
        <time dateTime={trace.started_at}>{formatTime(trace.started_at)}</time>
      </td>
    </tr>
  );
});

export function TraceTable({ traces }: { traces: Trace[] }) {
  return (
    <table className={classes.table} aria-label="Traces">
      <thead>
        <tr>
          <th>Request</th>
          <th className={classes.server}>Server</th>
          <th className={classes.caller}>Caller</th>
          <th className={classes.duration}>Duration</th>
          <th className={classes.started}>Started</th>
        </tr>
      </thead>
      <tbody onKeyDown={moveFocus}>
        {traces.map((trace) => (
          <Row key={trace.span_id} trace={trace} />
        ))}
      </tbody>
    </table>
  );
}
