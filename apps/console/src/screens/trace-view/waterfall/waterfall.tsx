import type { Span } from '@berth/contracts';
import { useElementSize, useMergedRef, useSet } from '@mantine/hooks';
import { type KeyboardEvent, useMemo, useRef } from 'react';
import { layOut, type TimeRange, withoutCollapsed } from './layout.ts';
import { band, percent, rulerOf } from './ruler.tsx';
import { SpanRow } from './span-row.tsx';
import { useZoomGestures } from './use-zoom-gestures.ts';
import { PAN_STEP, useZoom, ZOOM_STEP } from './use-zoom.ts';
import classes from './waterfall.module.css';
import { ZoomBar } from './zoom-bar.tsx';

interface Props {
  spans: Span[];
  range: TimeRange;
  selectedId: string;
  onSelect: (id: string) => void;
}

/** A tree in the sense of ARIA: one tab stop, arrows to move and fold, and selection that follows focus. */
export function Waterfall({ spans, range, selectedId, onSelect }: Props) {
  const collapsed = useSet<string>();
  const rulerRef = useRef<HTMLDivElement>(null);
  const { ref: sizeRef, width } = useElementSize();
  const axisRef = useMergedRef(rulerRef, sizeRef);
  const all = useMemo(() => layOut(spans), [spans]);
  const rows = withoutCollapsed(all, collapsed);
  const selected = spans.find(({ id }) => id === selectedId);
  const zoom = useZoom(spans, range, selected);
  const { chosen, props: gestures } = useZoomGestures(zoom, rulerRef);
  const { labels, lines, overlays } = rulerOf(zoom.axis, width);
  if (chosen) overlays.push(band('var(--chosen)', percent(chosen.left), percent(chosen.right)));
  const tabStop = rows.find(({ span }) => span.id === selectedId) ?? rows[0];

  const toggle = (id: string) => collapsed.delete(id) || collapsed.add(id);

  function onKeyDown(event: KeyboardEvent<HTMLElement>) {
    const items = [...event.currentTarget.querySelectorAll<HTMLElement>('[role=treeitem]')];
    const index = items.findIndex((item) => item === event.target);
    const row = rows[index];
    if (!row || event.altKey || event.metaKey || event.ctrlKey) return;
    const { id } = row.span;
    const isOpen = row.hasChildren && !collapsed.has(id);
    const go = (to: number) => items[to]?.focus();
    const magnify = (factor: number) => zoom.magnify(factor, zoom.anchorOf(row.span));
    const action = {
      ArrowDown: () => go(index + 1),
      ArrowUp: () => go(index - 1),
      Home: () => go(0),
      End: () => go(rows.length - 1),
      ArrowLeft: () => (isOpen ? toggle(id) : go(rows.findIndex(({ span }) => span.id === row.parentId))),
      ArrowRight: () => (isOpen ? go(index + 1) : row.hasChildren && toggle(id)),
      'Shift+ArrowLeft': () => zoom.pan(-PAN_STEP),
      'Shift+ArrowRight': () => zoom.pan(PAN_STEP),
      '+': () => magnify(ZOOM_STEP),
      '=': () => magnify(ZOOM_STEP),
      '-': () => magnify(1 / ZOOM_STEP),
      '0': zoom.reset,
      z: () => zoom.fit(row.span),
    }[event.shiftKey && event.key.startsWith('Arrow') ? `Shift+${event.key}` : event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }

  return (
    <>
      <ZoomBar zoom={zoom} />
      <div
        className={classes.waterfall}
        style={{ '--lines': lines.join() || 'none', '--overlays': overlays.join() || 'none' }}
        {...gestures}
      >
        <div className={classes.head} aria-hidden>
          <span>Span</span>
          <span className={classes.duration}>Duration</span>
          <div ref={axisRef} className={classes.track}>
            {labels}
          </div>
        </div>
        <div role="tree" aria-label="Spans" onKeyDown={onKeyDown}>
          {rows.map((row) => (
            <SpanRow
              key={row.span.id}
              row={row}
              range={range}
              axis={zoom.axis}
              isSelected={row.span.id === selectedId}
              isTabStop={row === tabStop}
              isCollapsed={collapsed.has(row.span.id)}
              onSelect={onSelect}
              onToggle={toggle}
              onZoomTo={zoom.fit}
            />
          ))}
        </div>
      </div>
    </>
  );
}
