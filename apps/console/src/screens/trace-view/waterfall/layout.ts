import type { Span } from '@berth/contracts';
import { ATTR } from '@berth/contracts/attributes';

export interface TimeRange {
  start: number;
  length: number;
}

export interface WaterfallRow {
  span: Span;
  depth: number;
  /** Of the row that it is drawn under. A span's own `parent_id` may name one that is absent. */
  parentId: string | undefined;
  hasChildren: boolean;
}

const SHORTEST_RANGE_MS = 0.05;

/** Tenant code reports the times of its own spans, so they do not get to stretch the axis. */
export function rangeOf(spans: Span[]): TimeRange {
  const measured = spans.filter(({ attributes }) => attributes[ATTR.role] !== 'custom');
  const counted = measured.length > 0 ? measured : spans;
  const start = counted.reduce((least, span) => Math.min(least, span.start_ms), counted[0]?.start_ms ?? 0);
  const length = counted.reduce(
    (most, span) => Math.max(most, span.start_ms - start + span.duration_ms),
    SHORTEST_RANGE_MS,
  );
  return { start, length };
}

/** Every span once, each below its parent, and siblings in the order that they started. */
export function layOut(spans: Span[]): WaterfallRow[] {
  const ordered = spans.toSorted((a, b) => a.start_ms - b.start_ms);
  const ids = new Set<string | null>(spans.map(({ id }) => id));
  const childrenOf = Map.groupBy(ordered, (span) => span.parent_id);
  const rows = new Map<string, WaterfallRow>();

  function place(span: Span, parent?: WaterfallRow): void {
    if (rows.has(span.id)) return;
    const row = {
      span,
      depth: parent ? parent.depth + 1 : 0,
      parentId: parent?.span.id,
      hasChildren: false,
    };
    rows.set(span.id, row);
    if (parent) parent.hasChildren = true;
    for (const child of childrenOf.get(span.id) ?? []) place(child, row);
  }

  for (const span of ordered) if (!ids.has(span.parent_id)) place(span);
  // A caller chooses its request's parent, so parents can form a ring that no root leads to.
  for (const span of ordered) place(span);
  return [...rows.values()];
}

export function withoutCollapsed(rows: WaterfallRow[], collapsed: ReadonlySet<string>): WaterfallRow[] {
  let hiddenBelow = Infinity;
  return rows.filter(({ span, depth }) => {
    if (depth > hiddenBelow) return false;
    hiddenBelow = collapsed.has(span.id) ? depth : Infinity;
    return true;
  });
}
