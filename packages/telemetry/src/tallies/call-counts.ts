import { ATTR, type Span } from '@berth/contracts';
import type { Database } from '@berth/db';
import { type Columns, insertAll, plain } from '../bulk-insert.ts';
import { isRefusal } from '../outcome.ts';
import { type Histogram, histogramAt } from './histogram.ts';

export const MINUTE_MS = 60_000;
export const HOUR_MS = 3_600_000;
/** In place of a server's slug: all of the project's. */
export const WHOLE_PROJECT = '';

const CALLS = new Set<unknown>(['tools/call', 'resources/read', 'prompts/get']);

type Series = [projectId: string, stepMs: string, atMs: string, server: string, tool: string];
type CountRow = [Series, Histogram];

const COLUMNS: Columns<CountRow> = {
  project_id: ['text', ([[projectId]]) => projectId],
  step_ms: ['int', ([[, stepMs]]) => stepMs],
  started_at: ['bigint', ([[, , atMs]]) => Number(atMs) * 1000],
  server: ['text', ([[, , , server]]) => server],
  tool: ['text', ([[, , , , tool]]) => tool],
  calls: ['int', ([, { calls }]) => calls],
  errors: ['int', ([, { errors }]) => errors],
  refused: ['int', ([, { refused }]) => refused],
  bins: ['int[]', ([, { bins }]) => `{${bins.join()}}`],
};
const ADD = `(project_id, step_ms, started_at, server, tool) DO UPDATE SET calls = old.calls + excluded.calls, errors = old.errors + excluded.errors,
  refused = old.refused + excluded.refused,
  bins = ARRAY(SELECT coalesce(a, 0) + coalesce(b, 0) FROM unnest(old.bins, excluded.bins) AS pair (a, b))`;

/** Counts every call for the charts, whether or not its trace is kept. */
export class CallCounts {
  /** By project, minute, server, whether the call came through a composed server, and tool. */
  #unsaved = new Map<string, Histogram>();

  constructor(private readonly database: Database) {}

  count({ attributes, start_ms, duration_ms, status }: Span): void {
    const kind = attributes[ATTR.kind];
    if (kind === undefined ? !CALLS.has(attributes[ATTR.method]) : kind !== 'function') return;
    // A caller can make up any number of names.
    const tool = attributes[ATTR.unlisted] ? '' : (attributes[ATTR.tool] ?? attributes[ATTR.prompt] ?? '');
    const key = [
      attributes[ATTR.project],
      Math.floor(start_ms / MINUTE_MS),
      attributes[ATTR.server],
      attributes[ATTR.composedBy] && 'member',
      tool,
    ].join('\0');
    const histogram = histogramAt(this.#unsaved, key);
    if (isRefusal(attributes)) histogram.countRefusal();
    else histogram.count(duration_ms, status === 'error');
  }

  async save(): Promise<void> {
    const saving = this.#unsaved;
    this.#unsaved = new Map();
    const series = new Map<string, Histogram>();
    for (const [key, histogram] of saving) {
      const [projectId, minute, server = '', isAtMember, ...tool] = key.split('\0');
      for (const stepMs of [MINUTE_MS, HOUR_MS]) {
        const period = [projectId, stepMs, Math.floor((Number(minute) * MINUTE_MS) / stepMs) * stepMs];
        histogramAt(series, [...period, server, plain(tool.join('\0'))].join('\0')).add(histogram);
        // The composed server's own count has it already.
        if (!isAtMember) histogramAt(series, [...period, WHOLE_PROJECT, ''].join('\0')).add(histogram);
      }
    }
    // In one order on every node, so that two writers cannot deadlock.
    const rows = [...series]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([key, each]): CountRow => [key.split('\0') as Series, each]);
    await insertAll(this.database, 'trace_counts', COLUMNS, rows, ADD).catch((error: unknown) => {
      for (const [key, histogram] of saving) histogramAt(this.#unsaved, key).add(histogram);
      throw error;
    });
  }
}
