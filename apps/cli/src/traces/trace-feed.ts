import type { Page, Trace } from '@berth/contracts';

export const PAGE_SIZE = 200;
/** Less than a page, so that a quiet poll is one request. */
const REMEMBERED = 150;
const MOST_PAGES = 5;

const keyOf = ({ id, span_id }: Trace) => `${id} ${span_id}`;

/**
 * Tells which traces are new. They are listed by when they started and stored when they end, so a slow
 * call turns up behind ones already seen: hence a window that is read again, and no cursor.
 */
export class TraceFeed {
  #seen: Set<string> | undefined;
  /** What started at or before this has left the window. */
  #horizon = '';

  constructor(private readonly readPage: (cursor: string | undefined) => Promise<Page<Trace>>) {}

  /** Oldest first. The first poll gives one page of history. */
  async poll(): Promise<{ traces: Trace[]; skippedSome: boolean }> {
    const listed: Trace[] = [];
    let cursor: string | undefined;
    let pages = 0;
    do {
      const page = await this.readPage(cursor);
      const inWindow = page.data.filter(({ started_at }) => started_at > this.#horizon);
      listed.push(...inWindow);
      cursor =
        this.#seen && inWindow.length === page.data.length ? (page.next_cursor ?? undefined) : undefined;
    } while (cursor && ++pages < MOST_PAGES);

    // One whose task is running is held back for its outcome, for as long as it stays in the window.
    const due = listed.filter(({ running }, place) => !running || place >= REMEMBERED);
    const traces = due.filter((trace) => !this.#seen?.has(keyOf(trace))).reverse();
    this.#seen = new Set(due.map(keyOf));
    this.#horizon = listed[REMEMBERED]?.started_at ?? this.#horizon;
    return { traces, skippedSome: cursor !== undefined };
  }
}
