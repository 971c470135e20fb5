import type { Span } from '@berth/contracts';
import { useMemo, useState } from 'react';
import { Axis, longWaitsIn, type Stretch, stretchOf } from './axis.ts';
import type { TimeRange } from './layout.ts';

export const ZOOM_STEP = 2;
export const PAN_STEP = 0.25;
/** Of a span that is zoomed to: the room on each side, as a share of its width. */
const MARGIN = 0.05;

/** What part of a trace the timeline shows. It is kept as times, so it stays put while the trace grows. */
export function useZoom(spans: Span[], range: TimeRange, selected: Span | undefined) {
  const [view, setView] = useState<Stretch>();
  const [isFolded, setFolded] = useState(true);
  const waits = useMemo(() => longWaitsIn(spans, range), [spans, range]);
  const axis = new Axis(range.length, isFolded ? waits : [], view);
  const show = (left: number, right: number) => setView(axis.viewBetween(left, right));
  /** The point to zoom about, so that the span stays in view for as long as it fits. */
  function anchorOf(span: Span | undefined): number {
    const bar = span && axis.barOf(stretchOf(span, range));
    return bar && bar.width < 0.99 ? bar.left / (1 - bar.width) : 0.5;
  }
  return {
    axis,
    isZoomed: view !== undefined,
    hasWaits: waits.length > 0,
    isFolded,
    setFolded,
    show,
    anchorOf,
    reset: () => setView(undefined),
    pan: (by: number) => show(by, 1 + by),
    /** What is at the share `about` stays where it is. By default that is the selected span. */
    magnify: (factor: number, about = anchorOf(selected)) =>
      show(about - about / factor, about + (1 - about) / factor),
    fit: (span: Span) => {
      const { from, to } = stretchOf(span, range);
      const [left, right] = [axis.shareOf(from), axis.shareOf(to)];
      show(left - (right - left) * MARGIN, right + (right - left) * MARGIN);
    },
  };
}

export type Zoom = ReturnType<typeof useZoom>;
