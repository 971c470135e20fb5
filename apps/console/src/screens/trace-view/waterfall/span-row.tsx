import type { Span } from '@berth/contracts';
import { ATTR } from '@berth/contracts/attributes';
import { IconChevronDown, IconChevronRight } from '@tabler/icons-react';
import { formatDuration, formatValue } from '../../../display/format.ts';
import { RunningIcon, StatusIcon } from '../../../display/status.tsx';
import { type Axis, stretchOf } from './axis.ts';
import type { TimeRange, WaterfallRow } from './layout.ts';
import { isInterrupted, lookOf } from './roles.ts';
import { percent } from './ruler.tsx';
import classes from './waterfall.module.css';

const DEEPEST_INDENT = 8;

/** At most one mark for each hundredth of the axis: a span may hold thousands of log lines. */
const marksOf = ({ events }: Span, { start }: TimeRange, axis: Axis) =>
  [...new Set(events.map(({ time_ms }) => Math.round(axis.shareOf(time_ms - start) * 100)))].filter(
    (mark) => mark >= 0 && mark <= 100,
  );

/** Fetches from one host share a name, and their paths tell them apart. A function's request has its path in its name. */
const pathOf = ({ attributes }: Span) =>
  attributes[ATTR.role] === 'request' ? '' : (URL.parse(formatValue(attributes[ATTR.url]))?.pathname ?? '');

interface Props {
  row: WaterfallRow;
  range: TimeRange;
  axis: Axis;
  isSelected: boolean;
  isTabStop: boolean;
  isCollapsed: boolean;
  onSelect: (id: string) => void;
  onToggle: (id: string) => void;
  onZoomTo: (span: Span) => void;
}

export function SpanRow(props: Props) {
  const { row, range, axis, isSelected, isTabStop, isCollapsed, onSelect, onToggle, onZoomTo } = props;
  const { span, depth, hasChildren } = row;
  const bar = axis.barOf(stretchOf(span, range));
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
      <div className={classes.track} aria-hidden onDoubleClick={() => onZoomTo(span)}>
        {bar && (
          <span
            className={classes.bar}
            data-status={span.running ? 'running' : isInterrupted(span) ? 'interrupted' : span.status}
            style={{ '--left': percent(bar.left), width: percent(bar.width) }}
          />
        )}
        {marksOf(span, range, axis).map((mark) => (
          <span key={mark} className={classes.mark} style={{ left: `${mark}%` }} />
        ))}
      </div>
    </div>
  );
}
