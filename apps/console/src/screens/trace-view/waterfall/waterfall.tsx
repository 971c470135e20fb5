import type { Span } from '@berth/contracts';
import { useElementSize } from '@mantine/hooks';
import { type KeyboardEvent, useMemo, useState } from 'react';
import { formatDuration } from '../../../display/format.ts';
import { layOut, ticksFor, type TimeRange, withoutCollapsed } from './layout.ts';
import { SpanRow } from './span-row.tsx';
import classes from './waterfall.module.css';

const TICK_PX = 64;
/** A label that starts later would run off the edge. */
const LAST_LABEL_SHARE = 0.92;

interface Props {
  spans: Span[];
  range: TimeRange;
  selectedId: string;
  onSelect: (id: string) => void;
}

/** A tree in the sense of ARIA: one tab stop, arrows to move and fold, and selection that follows focus. */
export function Waterfall({ spans, range, selectedId, onSelect }: Props) {
  const [collapsed, setCollapsed] = useState<ReadonlySet<string>>(new Set());
  const { ref: axisRef, width } = useElementSize();
  const all = useMemo(() => layOut(spans, range), [spans, range]);
  const rows = withoutCollapsed(all, collapsed);
  const ticks = ticksFor(range.length, Math.max(2, Math.floor(width / TICK_PX)));
  const tabStop = rows.find(({ span }) => span.id === selectedId) ?? rows[0];

  function toggle(id: string) {
    const next = new Set(collapsed);
    if (!next.delete(id)) next.add(id);
    setCollapsed(next);
  }

  function onKeyDown(event: KeyboardEvent<HTMLElement>) {
    const items = [...event.currentTarget.querySelectorAll<HTMLElement>('[role=treeitem]')];
    const index = items.findIndex((item) => item === event.target);
    const row = rows[index];
    if (!row || event.altKey || event.metaKey || event.ctrlKey) return;
    const { id } = row.span;
    const isOpen = row.hasChildren && !collapsed.has(id);
    const go = (to: number) => items[to]?.focus();
    const action = {
      ArrowDown: () => go(index + 1),
      ArrowUp: () => go(index - 1),
      Home: () => go(0),
      End: () => go(rows.length - 1),
      ArrowLeft: () => (isOpen ? toggle(id) : go(rows.findIndex(({ span }) => span.id === row.parentId))),
      ArrowRight: () => (isOpen ? go(index + 1) : row.hasChildren && toggle(id)),
    }[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }

  return (
    <div
      className={classes.waterfall}
      style={{ '--tick': `${((ticks[1] ?? range.length) / range.length) * 100}%` }}
    >
      <div className={classes.head} aria-hidden>
        <span>Span</span>
        <span className={classes.duration}>Duration</span>
        <div ref={axisRef} className={classes.track}>
          {ticks
            .filter((tick) => tick / range.length < LAST_LABEL_SHARE)
            .map((tick) => (
              <span key={tick} className={classes.tick} style={{ left: `${(tick / range.length) * 100}%` }}>
                {tick === 0 ? '0' : formatDuration(tick)}
              </span>
            ))}
        </div>
      </div>
      <div role="tree" aria-label="Spans" onKeyDown={onKeyDown}>
        {rows.map((row) => (
          <SpanRow
            key={row.span.id}
            row={row}
            range={range}
            isSelected={row.span.id === selectedId}
            isTabStop={row === tabStop}
            isCollapsed={collapsed.has(row.span.id)}
            onSelect={onSelect}
            onToggle={toggle}
          />
        ))}
      </div>
    </div>
  );
}
