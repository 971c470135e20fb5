import { randomBytes } from 'node:crypto';
import { ATTR, type Span } from '@berth/contracts';
import type { Database } from '@berth/db';
import { type EntryRow, requestRow } from '../entries/entry-rows.ts';
import { writeRows } from '../entries/entry-writer.ts';
import { isOverALimit } from '../outcome.ts';
import { type Group, isRequest } from '../span-groups.ts';
import { MINUTE_MS } from './call-counts.ts';

/** For each reason and server, in a minute. */
const MOST_TRACED = 10;
const IN_COMMON = [ATTR.role, ATTR.project, ATTR.kind, ATTR.server, ATTR.version, ATTR.errorType];

interface Window {
  endsAt: number;
  seen: number;
  /** The first that was not traced, which stands for them all. */
  rest?: { traceId: string; span: Span };
}

function summaryOf(span: Span): Window['rest'] {
  const attributes = Object.fromEntries(IN_COMMON.map((name) => [name, span.attributes[name]]));
  // A new trace id, since a caller may have chosen the request's.
  return {
    traceId: randomBytes(16).toString('hex'),
    span: { ...span, parent_id: null, duration_ms: 0, attributes },
  };
}

function rowOf(traceId: string, summary: Span, count: number): EntryRow {
  const { attributes } = summary;
  const span = {
    ...summary,
    name: `${count} more refused (${attributes[ATTR.errorType] as string})`,
    attributes: { ...attributes, [ATTR.refusals]: count },
  };
  return requestRow(traceId, span, JSON.stringify([span]));
}

/** Keeps a flood of refusals out of the trace store: after the first few, one entry counts the rest. */
export class RefusalCounts {
  readonly #open = new Map<string, Window>();
  readonly #unsaved = new Set<Window>();

  constructor(private readonly database: Database) {}

  /** Whether it has counted the request in place of its trace. */
  absorbs({ spans: [span] }: Group): boolean {
    const { attributes } = span;
    if (!isOverALimit(attributes) || !isRequest(span)) return false;
    const key = [ATTR.project, ATTR.kind, ATTR.server, ATTR.errorType].map((name) => attributes[name]).join();
    let window = this.#open.get(key);
    if (!window || window.endsAt <= Date.now())
      this.#open.set(key, (window = { endsAt: Date.now() + MINUTE_MS, seen: 0 }));
    if (++window.seen <= MOST_TRACED) return false;
    window.rest ??= summaryOf(span);
    this.#unsaved.add(window);
    return true;
  }

  async save(): Promise<void> {
    for (const [key, { endsAt }] of this.#open) if (endsAt <= Date.now()) this.#open.delete(key);
    const saving = [...this.#unsaved];
    this.#unsaved.clear();
    const rows = saving.flatMap(({ rest, seen }) =>
      rest ? rowOf(rest.traceId, rest.span, seen - MOST_TRACED) : [],
    );
    await writeRows(this.database, rows, 'count').catch((error: unknown) => {
      for (const window of saving) this.#unsaved.add(window);
      throw error;
    });
  }
}
