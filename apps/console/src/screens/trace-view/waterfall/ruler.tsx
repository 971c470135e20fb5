import { formatDuration } from '../../../display/format.ts';
import type { Axis } from './axis.ts';
import { ticksOf } from './ticks.ts';
import classes from './waterfall.module.css';

const TICK_PX = 64;
const CHARACTER_PX = 6;
const LABEL_PADDING_PX = 8;

export const percent = (share: number) => `${share * 100}%`;

/** A background that colours the track between two shares. */
export const band = (color: string, left: string, right: string) =>
  `linear-gradient(to right, transparent ${left}, ${color} ${left} ${right}, transparent ${right})`;

/** The labels above a timeline that is `width` pixels wide, and the backgrounds that carry them down its rows. */
export function rulerOf(axis: Axis, width: number) {
  const ticks = ticksOf(axis, Math.max(2, Math.floor(width / TICK_PX)));
  const folds = axis.folds.flatMap((fold) => {
    const bar = axis.barOf(fold);
    return bar?.width ? { ...bar, label: formatDuration(fold.to - fold.from) } : [];
  });
  let taken = 0;
  // A label is left out if it would run into the one before, a fold or the edge.
  const labelled = ticks.filter(({ share, label }) => {
    const end = share + (label.length * CHARACTER_PX + LABEL_PADDING_PX) / width;
    if (share < taken || end > (folds.find(({ left }) => left >= share)?.left ?? 1)) return false;
    taken = end;
    return true;
  });
  const labels = (
    <>
      {labelled.map(({ share, label }) => (
        <span key={label} className={classes.tick} style={{ left: percent(share) }}>
          {label}
        </span>
      ))}
      {folds.map((fold) => (
        <span
          key={fold.left}
          className={classes.wait}
          title={`${fold.label} folded`}
          style={{ left: percent(fold.left), width: percent(fold.width) }}
        >
          {fold.label.length * CHARACTER_PX <= fold.width * width ? fold.label : '⋯'}
        </span>
      ))}
    </>
  );
  return {
    labels,
    lines: ticks.map(({ share }) => band('var(--line)', percent(share), `calc(${percent(share)} + 1px)`)),
    overlays: folds.map((fold) => band('var(--folded)', percent(fold.left), percent(fold.left + fold.width))),
  };
}
