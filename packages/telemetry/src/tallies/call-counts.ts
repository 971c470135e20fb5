import { ATTR, type Span } from '@berth/contracts';
import type { Database } from '@berth/db';
import { type Columns, insertAll, storable } from '../bulk-insert.ts';
import { isRefusal } from '../outcome.ts';
import { type Histogram, histogramAt } from './histogram.ts';

export const MINUTE_MS = 60_000;
export const HOUR_MS = 3_600_000;
/** The `server` of the rows that count the whole project. */
export const WHOLE_PROJECT = '';

const CALLS = new Set<unknown>(['tools/call', 'resources/read', 'prompts/get']);

/** Replaces anonymous callers' ids, which are new for every session. */
const ANONYMOUS = 'anonymous';
/** An index key has a size limit. Cutting a longer id loses only the end of its issuer's URL. */
const CALLER_LENGTH = 300;

type Series = [
  projectId: string,
  stepMs: string,
  atMs: string,
  server: string,
  tool: string,
  caller?: string,
];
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
const KEY = 'project_id, step_ms, started_at, server, tool';
const ADD = `DO UPDATE SET calls = old.calls + excluded.calls, errors = old.errors + excluded.errors,
  refused = old.refused + excluded.refused,
  bins = ARRAY(SELECT coalesce(a, 0) + coalesce(b, 0) FROM unnest(old.bins, excluded.bins) AS pair (a, b))`;

/** By project, minute, server, whether the call came through a composed server, caller's id and name, and tool. */
type Unsaved = Map<string, Histogram>;

function rowsOf(unsaved: Unsaved, isByCaller: boolean): CountRow[] {
  const series = new Map<string, Histogram>();
  for (const [key, histogram] of unsaved) {
    const [projectId, minute, server, isAtMember, caller, , ...tool] = key.split('\0');
    if (isByCaller && !caller) continue;
    const whose = isByCaller ? [storable(caller ?? '')] : [];
    for (const stepMs of [MINUTE_MS, HOUR_MS]) {
      const period = [projectId, stepMs, Math.floor((Number(minute) * MINUTE_MS) / stepMs) * stepMs];
      histogramAt(series, [...period, server, storable(tool.join('\0')), ...whose].join('\0')).add(histogram);
      // The project's total already has this call, from the composed server.
      if (!isAtMember)
        histogramAt(series, [...period, WHOLE_PROJECT, '', ...whose].join('\0')).add(histogram);
    }
  }
  // In one order on every node, so that two writers cannot deadlock.
  return [...series]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([key, each]): CountRow => [key.split('\0') as Series, each]);
}

function withCallers(unsaved: Unsaved): Columns<CountRow> {
  const names = new Map(Array.from(unsaved.keys(), (key) => key.split('\0').slice(4, 6) as [string, string]));
  return {
    ...COLUMNS,
    caller: ['text', ([series]) => series[5] ?? ''],
    caller_name: ['text', ([series]) => storable(names.get(series[5] ?? '') ?? '')],
  };
}

function addAll(into: Unsaved, from: Unsaved): void {
  for (const [key, histogram] of from) histogramAt(into, key).add(histogram);
}

/** Counts every call for the charts, whether or not its trace is kept. */
export class CallCounts {
  #unsaved: Unsaved = new Map();
  /** Counts saved to `trace_counts`, but not yet to `caller_counts`. */
  #unsavedByCaller: Unsaved = new Map();

  constructor(private readonly database: Database) {}

  count({ attributes, start_ms, duration_ms, status }: Span): void {
    const kind = attributes[ATTR.kind];
    if (kind === undefined ? !CALLS.has(attributes[ATTR.method]) : kind !== 'function') return;
    // A caller can make up any number of names.
    const tool = attributes[ATTR.unlisted] ? '' : (attributes[ATTR.tool] ?? attributes[ATTR.prompt] ?? '');
    const caller = attributes[ATTR.callerId] as string | undefined;
    const key = [
      attributes[ATTR.project],
      Math.floor(start_ms / MINUTE_MS),
      attributes[ATTR.server],
      attributes[ATTR.composedBy] && 'member',
      caller?.startsWith(`${ANONYMOUS}-`) ? ANONYMOUS : caller?.slice(0, CALLER_LENGTH),
      attributes[ATTR.callerName],
      tool,
    ].join('\0');
    const histogram = histogramAt(this.#unsaved, key);
    if (isRefusal(attributes)) histogram.countRefusal();
    else histogram.count(duration_ms, status === 'error');
  }

  /** Must not run concurrently. */
  async save(): Promise<void> {
    const totals = this.#unsaved;
    this.#unsaved = new Map();
    try {
      await insertAll(this.database, 'trace_counts', COLUMNS, rowsOf(totals, false), `(${KEY}) ${ADD}`);
    } catch (error) {
      addAll(this.#unsaved, totals);
      throw error;
    }
    addAll(totals, this.#unsavedByCaller);
    this.#unsavedByCaller = totals;
    const rows = rowsOf(totals, true);
    await insertAll(this.database, 'caller_counts', withCallers(totals), rows, `(${KEY}, caller) ${ADD}`);
    this.#unsavedByCaller = new Map();
  }
}
