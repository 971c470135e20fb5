import type { Axis } from './axis.ts';

const SECOND = 1000;
const MINUTE = 60 * SECOND;
const CLOCK_STEPS = [
  15 * SECOND,
  30 * SECOND,
  ...[1, 2, 5, 10, 15, 30, 60, 120, 180, 360].map((n) => n * MINUTE),
];

function roundStep(least: number): number {
  const power = 10 ** Math.floor(Math.log10(least));
  const decimalSteps = [1, 2, 5, 10].map((factor) => factor * power);
  const steps = least > 10 * SECOND ? [...CLOCK_STEPS, ...decimalSteps] : decimalSteps;
  return steps.find((candidate) => candidate >= least) ?? least;
}

/** A time since the start, with the digits that tell it from one that is `step` later. */
export function formatOffset(ms: number, step: number): string {
  const digitsIn = (unit: number) => Math.max(0, Math.ceil(-Math.log10(step / unit) - 1e-9));
  if (ms === 0) return '0';
  if (ms < SECOND) return `${Number(ms.toFixed(digitsIn(1)))} ms`;
  const digits = digitsIn(SECOND);
  const seconds = Number((ms / SECOND).toFixed(digits));
  if (seconds < 60) return `${seconds} s`;
  const rest = Number((seconds % 60).toFixed(digits));
  const minutes = Math.floor(seconds / 60);
  const parts = [
    [Math.floor(minutes / 60), 'h'],
    [minutes % 60, 'min'],
    [rest, 's'],
  ] as const;
  return parts.flatMap(([count, unit]) => (count > 0 ? `${count} ${unit}` : [])).join(' ');
}

/** Round times that are in view and in no fold, no closer than would cut the timeline into `most` parts. */
export function ticksOf(axis: Axis, most: number): { share: number; label: string }[] {
  const step = roundStep(axis.msAcross / most);
  const { view, folds } = axis;
  const starts = [0, ...folds.map(({ to }) => to)];
  return starts.flatMap((start, index) => {
    const first = Math.ceil(Math.max(start, view.from) / step);
    const end = Math.min(folds[index]?.from ?? Infinity, view.to);
    return Array.from({ length: Math.ceil(end / step) - first }, (_, count) => {
      const time = (first + count) * step;
      return { share: axis.shareOf(time), label: formatOffset(time, step) };
    });
  });
}
