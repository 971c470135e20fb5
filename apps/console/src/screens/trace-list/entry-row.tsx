import type { Entry } from '@berth/contracts';
import { IconFilter } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link, useLocation } from 'react-router';
import { formatDuration, formatExactTime, formatTime } from '../../display/format.ts';
import { RunningIcon, StatusIcon } from '../../display/status.tsx';
import { TraceName } from '../../display/trace-name.tsx';
import { useProject } from '../../session/project-scope.tsx';
import classes from './entry-table.module.css';
import { type FilterChanges, TAGS } from '../../parts/traces/filters.ts';

const FULL_METER_MS = 30_000;

/** Logarithmic and fixed, so that a row's meter does not change when a slower call arrives. */
const meterShare = (ms: number) => Math.min(1, Math.log1p(ms) / Math.log1p(FULL_METER_MS));

export interface Layout {
  /** Its entries happen inside a request, so their names do not say which tool ran. */
  hasTool: boolean;
  hasDuration: boolean;
}

interface Props extends Layout {
  entry: Entry;
  onFilter: (changes: FilterChanges) => void;
}

export function EntryRow({ entry, hasTool, hasDuration, onFilter }: Props) {
  const { paths } = useProject();
  const { search } = useLocation();
  const { type, server, version, tool, caller, session, method } = entry;
  const filter = (changes: FilterChanges, title: string, text: ReactNode, className = classes.filter) => (
    <button type="button" className={className} title={title} onClick={() => onFilter(changes)}>
      {text}
    </button>
  );
  return (
    <tr className={classes.row} data-running={entry.running || undefined}>
      <td>
        <div className={classes.request}>
          {type === 'log' ? (
            <span className={classes.level} data-level={method}>
              {filter({ method }, 'Only this level', method)}
            </span>
          ) : entry.running ? (
            <RunningIcon />
          ) : (
            <StatusIcon status={entry.status} />
          )}
          {/* Requests may share a trace, so the link names this one's span. */}
          <Link
            to={paths.span(entry)}
            state={{ listPath: paths.traces + search }}
            className={classes.link}
            data-type={type}
            data-function={type === 'function' ? server : undefined}
          >
            {type === 'log' ? entry.name || '(empty line)' : <TraceName trace={entry} />}
          </Link>
          {entry.tags.map((tag) => (
            <span key={tag} className={classes.tag} style={{ '--tone': TAGS[tag] }}>
              {filter({ tag }, 'Only entries with this tag', tag)}
            </span>
          ))}
          {tool &&
            !hasTool &&
            filter({ tool }, `Only ${tool}`, <IconFilter size={13} aria-hidden />, classes.funnel)}
        </div>
      </td>
      {hasTool && <td className={classes.tool}>{tool && filter({ tool }, 'Only this tool', tool)}</td>}
      <td className={classes.server}>
        {server ? (
          filter({ server }, 'Only this server', server)
        ) : (
          <span className={classes.quiet}>Data API</span>
        )}{' '}
        {version > 0 && (
          <span className={classes.quiet}>
            {filter({ server, version: String(version) }, 'Only this version', `v${version}`)}
          </span>
        )}
      </td>
      <td className={`${classes.caller} ${classes.quiet}`}>
        {caller && filter({ caller }, 'Only this caller', caller)}
      </td>
      <td className={`${classes.session} ${classes.quiet}`}>
        {session && filter({ session }, 'Only this session', <code>{session.slice(-6)}</code>)}
      </td>
      {hasDuration && (
        <td className={classes.duration}>
          <div className={classes.measure}>
            {formatDuration(entry.duration_ms)}
            <span className={classes.meter} data-slow={entry.tags.includes('slow') || undefined}>
              <span style={{ width: `${meterShare(entry.duration_ms) * 100}%` }} />
            </span>
          </div>
        </td>
      )}
      <td className={`${classes.started} ${classes.quiet}`}>
        <time dateTime={entry.started_at} title={formatExactTime(entry.started_at)}>
          {formatTime(entry.started_at)}
        </time>
      </td>
    </tr>
  );
}
