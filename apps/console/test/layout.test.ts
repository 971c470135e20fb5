import type { Span } from '@berth/contracts';
import * as fc from 'fast-check';
import { layOut, rangeOf, ticksFor, withoutCollapsed } from '../src/screens/trace-view/waterfall/layout.ts';
import { span } from './support/spans.ts';

const SEED = { seed: 7 };
const rowsOf = (spans: Span[]) => layOut(spans, rangeOf(spans));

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
  expect(rowsOf(TASK).map((row) => [row.span.id, row.depth, row.left, row.width])).toEqual([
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
    const rows = rowsOf(spans);
    expect(rows.map((row) => row.span.id).sort()).toEqual(spans.map(({ id }) => id).sort());
    for (const [index, { left, width, depth, parentId, hasChildren }] of rows.entries()) {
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
    const rows = rowsOf(spans);
    const isHidden = (id: string): boolean => {
      const { parentId } = rows.find((row) => row.span.id === id)!;
      return parentId !== undefined && (collapsed.includes(parentId) || isHidden(parentId));
    };
    expect(withoutCollapsed(rows, new Set(collapsed))).toEqual(rows.filter((row) => !isHidden(row.span.id)));
  });
  await fc.assert(property, SEED);
});

test.each([
  [676, 7, [0, 100, 200, 300, 400, 500, 600]],
  [3, 2, [0, 2]],
  [100_000, 4, [0, 30_000, 60_000, 90_000]],
])('an axis of %d ms with room for %d ticks has round ones', (length, most, ticks) => {
  expect(ticksFor(length, most)).toEqual(ticks);
});

test('ticks start at zero, stay on the axis and never outnumber their room', async () => {
  const lengths = fc.double({ min: 0.05, max: 1e10, noNaN: true });
  const property = fc.property(lengths, fc.integer({ min: 2, max: 20 }), (length, most) => {
    const ticks = ticksFor(length, most);
    expect(ticks[0]).toBe(0);
    expect(ticks.at(-1)).toBeLessThanOrEqual(length);
    expect(ticks.length).toBeLessThanOrEqual(most);
  });
  await fc.assert(property, SEED);
});
