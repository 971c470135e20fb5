import type { Entry, Tag, TraceStatus } from '@berth/contracts';
import { LIST_TYPES, type ListType } from './views.ts';

const MINUTE = 60_000;
const STATUSES: TraceStatus[] = ['ok', 'error', 'cancelled'];

export const TAGS: Record<Tag, string> = {
  slow: 'var(--amber)',
  refused: 'var(--red)',
  task: 'var(--violet)',
  replay: 'var(--cyan)',
  inspector: 'var(--slate)',
};

export const PERIODS = [
  { value: '15m', label: 'Last 15 minutes', ms: 15 * MINUTE },
  { value: '1h', label: 'Last hour', ms: 60 * MINUTE },
  { value: '6h', label: 'Last 6 hours', ms: 360 * MINUTE },
  { value: '24h', label: 'Last 24 hours', ms: 1440 * MINUTE },
  { value: '7d', label: 'Last 7 days', ms: 7 * 1440 * MINUTE },
  { value: '30d', label: 'Last 30 days', ms: 30 * 1440 * MINUTE },
];

/** All but `last` and `kind` are the API's own. */
export const FILTER_LABELS = {
  text: 'Text',
  server: 'Server',
  tool: 'Tool',
  status: 'Outcome',
  last: 'Time',
  version: 'Version',
  method: 'Method',
  caller: 'Caller',
  session: 'Session',
  min_ms: 'At least',
  tag: 'Tag',
  since: 'From',
  until: 'Until',
  cause: 'Cause',
  replay_of: 'Replay of',
  only: 'Only',
  kind: 'Kind',
};

export type FilterName = keyof typeof FILTER_LABELS;
export type FilterChanges = Partial<Record<FilterName, string>>;
export type EntryFilters = FilterChanges & { type?: ListType };

export const FILTER_NAMES = Object.keys(FILTER_LABELS) as FilterName[];

export const NO_FILTERS: FilterChanges = Object.fromEntries(FILTER_NAMES.map((name) => [name, undefined]));

/** Anyone can type a URL. An unknown choice is left out, and what is wrong with a value is left to the API to say. */
export function filtersIn(params: URLSearchParams): EntryFilters {
  const filters: EntryFilters = {};
  for (const name of FILTER_NAMES) filters[name] = params.get(name)?.trim() || undefined;
  return {
    ...filters,
    // Earlier URLs have `kind`. Its values `function` and `sql` are types now, and `mcp` spans four of them.
    type: LIST_TYPES.find((type) => type === (params.get('type') ?? filters.kind?.replace('mcp', ''))),
    kind: filters.kind === 'mcp' && !params.has('type') ? 'mcp' : undefined,
    status: STATUSES.find((status) => status === filters.status),
    last: PERIODS.find(({ value }) => value === filters.last)?.value,
  };
}

export const isFiltered = (filters: EntryFilters) => FILTER_NAMES.some((name) => filters[name]);

export function sinceOf({ last, since }: FilterChanges, now = Date.now()) {
  const period = PERIODS.find(({ value }) => value === last);
  return period ? new Date(now - period.ms).toISOString() : since;
}

export const queryOf = ({ last, kind: _kind, ...filters }: EntryFilters, now?: number) => ({
  ...filters,
  since: sinceOf({ last, since: filters.since }, now),
});

export const isOfKind = (entry: Entry, { kind }: EntryFilters) => !kind || entry.type !== 'function';

/** The API lists running calls unfiltered. They have no outcome yet, and only their name can be searched. */
export function matchesRunning(entry: Entry, filters: EntryFilters): boolean {
  const { status, cause, replay_of, only, tag, text = '', min_ms = '0', since, until } = queryOf(filters);
  const started = Date.parse(entry.started_at);
  const exact = ['type', 'server', 'version', 'tool', 'method', 'caller', 'session'] as const;
  return (
    !(status ?? cause ?? replay_of ?? only) &&
    isOfKind(entry, filters) &&
    exact.every((name) => filters[name] === undefined || filters[name] === String(entry[name])) &&
    (!tag || entry.tags.some((each) => each === tag)) &&
    entry.name.toLowerCase().includes(text.toLowerCase()) &&
    entry.duration_ms >= Number(min_ms) &&
    (!since || started >= Date.parse(since)) &&
    (!until || started < Date.parse(until))
  );
}
