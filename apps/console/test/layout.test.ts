import type { Span } from '@berth/contracts';
import * as fc from 'fast-check';
import { Axis, longWaitsIn, stretchOf } from '../src/screens/trace-view/waterfall/axis.ts';
import { layOut, rangeOf, withoutCollapsed } from '../src/screens/trace-view/waterfall/layout.ts';
import { formatOffset, ticksOf } from '../src/screens/trace-view/waterfall/ticks.ts';
import { span } from './support/spans.ts';

const SEED = { seed: 7 };
const axisOf = (spans: Span[]) => new Axis(rangeOf(spans).length, longWaitsIn(spans, rangeOf(spans)));
const barOf = (each: Span, spans: Span[]) => axisOf(spans).barOf(stretchOf(each, rangeOf(spans)))!;

const TASK = [
  span('fetch', 'outbound', 'execute', { start_ms: 1050, duration_ms: 25 }),
  span('execute', 'execute', 'request', { start_ms: 1025, duration_ms: 75 }),
  span('queue', 'queue', 'request', { start_ms: 1000, duration_ms: 25 }),
  span('request', 'request', 'callers-own', { start_ms: 1000, duration_ms: 100 }),
];

/** With few ids to choose from, parents are often absent, the span itself, or in a ring. */
const anyId = fc.integer({ min: 0, max: 15 }).map(String);
const anySpans = fc
  .uniqueArray(
    fc.record({
      id: anyId,
      parent: fc.option(anyId),
      role: fc.constantFrom('request', 'execute', 'custom'),
      start_ms: fc.double({ min: 0, max: 2e12, noNaN: true }),
      duration_ms: fc.double({ min: 0, max: 1e8, noNaN: true }),
    }),
    { selector: ({ id }) => id, minLength: 1 },
  )
  .map((all) => all.map(({ id, role, parent, ...times }) => span(id, role, parent, times)));

test('spans are nested, ordered by their start and placed on one axis', () => {
  expect(
    layOut(TASK).map((row) => [row.span.id, row.depth, ...Object.values(barOf(row.span, TASK))]),
  ).toEqual([
    ['request', 0, 0, 1],
    ['queue', 1, 0, 0.25],
    ['execute', 1, 0.25, 0.75],
    ['fetch', 2, 0.5, 0.25],
  ]);
});

test("a tenant's span with a wild time does not stretch the axis", () => {
  const wild = span('wild', 'custom', 'execute', { start_ms: 0, duration_ms: 1e15 });
  expect(rangeOf([...TASK, wild])).toEqual({ start: 1000, length: 100 });
});

test('whatever the parents and times, each span is drawn once, inside the axis, under its parent', async () => {
  const property = fc.property(anySpans, (spans) => {
    const rows = layOut(spans);
    expect(rows.map((row) => row.span.id).sort()).toEqual(spans.map(({ id }) => id).sort());
    for (const [index, { span: each, depth, parentId, hasChildren }] of rows.entries()) {
      const { left, width } = barOf(each, spans);
      expect(Math.min(left, width)).toBeGreaterThanOrEqual(0);
      expect(left + width).toBeLessThanOrEqual(1 + Number.EPSILON);
      expect(rows.slice(0, index).findLast((row) => row.depth < depth)?.span.id).toBe(parentId);
      expect(hasChildren).toBe(rows[index + 1]?.depth === depth + 1);
    }
  });
  await fc.assert(property, SEED);
});

test('collapsing hides the descendants of a span and nothing else', async () => {
  const property = fc.property(anySpans, fc.array(anyId), (spans, collapsed) => {
    const rows = layOut(spans);
    const isHidden = (id: string): boolean => {
      const { parentId } = rows.find((row) => row.span.id === id)!;
      return parentId !== undefined && (collapsed.includes(parentId) || isHidden(parentId));
    };
    expect(withoutCollapsed(rows, new Set(collapsed))).toEqual(rows.filter((row) => !isHidden(row.span.id)));
  });
  await fc.assert(property, SEED);
});

test('a long wait is folded, which leaves the short spans around it most of the room', () => {
  const hour = 3_600_000;
  const spans = [
    span('request', 'request', null, { duration_ms: hour + 20 }),
    span('asks', 'execute', 'request', { duration_ms: 10 }),
    span('goes on', 'execute', 'request', { start_ms: hour + 10, duration_ms: 10 }),
  ];
  expect(axisOf(spans).folds).toEqual([{ from: 10, to: hour + 10 }]);
  expect(barOf(spans[2]!, spans).width).toBeCloseTo(0.45);
});

test('steps of like lengths are not folded', () => {
  const steps = [0, 1, 2].map((n) =>
    span(`${n}`, 'execute', null, { start_ms: n * 5000, duration_ms: 5000 }),
  );
  expect(axisOf(steps).folds).toEqual([]);
});

test.each([
  [676, 7, '0,100 ms,200 ms,300 ms,400 ms,500 ms,600 ms'],
  [3, 2, '0,2 ms'],
  [100_000, 4, '0,30 s,1 min,1 min 30 s'],
])('an axis of %d ms with room for %d ticks has round ones', (length, most, labels) => {
  expect(
    ticksOf(new Axis(length, []), most)
      .map(({ label }) => label)
      .join(),
  ).toBe(labels);
});

test('a time far into a trace keeps the digits that tell it from the next tick', () => {
  expect(formatOffset(3_600_015, 5)).toBe('1 h 0.015 s');
});

test('however it is zoomed and panned, the view stays inside the trace, with its ticks in view', async () => {
  const share = fc.double({ min: -2, max: 2, noNaN: true });
  const moves = fc.array(fc.tuple(share, fc.double({ min: 0, max: 3, noNaN: true })));
  const property = fc.property(anySpans, moves, (spans, all) => {
    const { length } = rangeOf(spans);
    let axis = axisOf(spans);
    for (const [left, width] of all)
      axis = new Axis(length, axis.folds, axis.viewBetween(left, left + width));
    expect(axis.view.from).toBeGreaterThanOrEqual(0);
    expect(axis.view.to).toBeGreaterThan(axis.view.from);
    expect(axis.view.to).toBeLessThanOrEqual(length);
    expect(ticksOf(axis, 8).filter((tick) => !(tick.share > -0.01 && tick.share < 1.01))).toEqual([]);
  });
  await fc.assert(property, SEED);
});
