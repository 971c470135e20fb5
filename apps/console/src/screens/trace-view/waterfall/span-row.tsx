import type { Span } from '@berth/contracts';
import { ATTR } from '@berth/contracts/attributes';
import { IconChevronDown, IconChevronRight } from '@tabler/icons-react';
import { formatDuration, formatValue } from '../../../display/format.ts';
import { RunningIcon, StatusIcon } from '../../../display/status.tsx';
import { shareOf, type TimeRange, type WaterfallRow } from './layout.ts';
import { isInterrupted, lookOf } from './roles.ts';
import classes from './waterfall.module.css';

const DEEPEST_INDENT = 8;

/** At most one mark for each hundredth of the axis: a span may hold thousands of log lines. */
const marksOf = ({ events }: Span, range: TimeRange) => [
  ...new Set(events.map(({ time_ms }) => Math.round(shareOf(range, time_ms) * 100))),
];

/** Fetches from one host share a name, and their paths tell them apart. A function's request has its path in its name. */
const pathOf = ({ attributes }: Span) =>
  attributes[ATTR.role] === 'request' ? '' : (URL.parse(formatValue(attributes[ATTR.url]))?.pathname ?? '');

interface Props {
  row: WaterfallRow;
  range: TimeRange;
  isSelected: boolean;
  isTabStop: boolean;
  isCollapsed: boolean;
  onSelect: (id: string) => void;
  onToggle: (id: string) => void;
}

export function SpanRow({ row, range, isSelected, isTabStop, isCollapsed, onSelect, onToggle }: Props) {
  const { span, depth, hasChildren, left, width } = row;
  const { color, Icon } = lookOf(span);
  const Chevron = isCollapsed ? IconChevronRight : IconChevronDown;
  const httpStatus = formatValue(span.attributes[ATTR.httpStatus]);
  const attempt = span.attributes[ATTR.role] === 'execute' && formatValue(span.attributes[ATTR.attempt]);
  return (
    <div
      role="treeitem"
      aria-level={depth + 1}
      aria-selected={isSelected}
      aria-expanded={hasChildren ? !isCollapsed : undefined}
      tabIndex={isTabStop ? 0 : -1}
      className={classes.row}
      style={{ '--role': color, '--depth': Math.min(depth, DEEPEST_INDENT) }}
      onFocus={() => isSelected || onSelect(span.id)}
    >
      <div className={classes.label}>
        <span className={classes.fold} aria-hidden onClick={() => hasChildren && onToggle(span.id)}>
          {hasChildren && <Chevron size={14} />}
        </span>
        <Icon size={15} className={classes.icon} aria-hidden />
        <span className={classes.name} title={span.name + pathOf(span)}>
          {span.name}
          <span className={classes.path}>{pathOf(span)}</span>
        </span>
        {attempt && <span className={classes.attempt}>attempt {attempt}</span>}
        {httpStatus && <span className={classes.code}>{httpStatus}</span>}
        {isInterrupted(span) && <span className={classes.attempt}>interrupted</span>}
        {span.running && <RunningIcon size={13} />}
        {span.status !== 'ok' && <StatusIcon status={span.status} size={13} />}
      </div>
      <span className={classes.duration}>{formatDuration(span.duration_ms)}</span>
      <div className={classes.track} aria-hidden>
        <span
          className={classes.bar}
          data-status={span.running ? 'running' : isInterrupted(span) ? 'interrupted' : span.status}
          style={{ '--left': `${left * 100}%`, width: `${width * 100}%` }}
        />
        {marksOf(span, range).map((percent) => (
          <span key={percent} className={classes.mark} style={{ left: `${percent}%` }} />
        ))}
      </div>
    </div>
  );
}
