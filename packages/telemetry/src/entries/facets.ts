import { storable } from '../bulk-insert.ts';
import { type EntryRow, typeOf } from './entry-rows.ts';

/**
 * A facet is a filter's value, such as `server:docs`. An index for each filter would cost every call several
 * insertions. Instead, for each half minute and facet, one row holds the time range to search. Under load that is a
 * few rows for thousands of calls. The table's migration names facets the same way.
 */
const SLOT_US = 30_000_000;
/** Bounds are rounded outwards to this, so that most batches widen nothing. */
const GRAIN_US = 250_000;
const DURATIONS_MS = [10, 100, 1000, 10_000, 100_000];

/** Stands for MCP requests and calls of functions together. */
export const CALLS = 'type:call';

/** The fields that a search can match exactly. Each is a column, and a facet of the same name. */
export const FILTERED = ['method', 'server', 'version', 'tool', 'caller', 'session', 'status'] as const;

export interface FacetRow {
  projectId: string;
  facet: string;
  /** Where its slot begins. */
  startedAt: number;
  first: number;
  /** Not included. */
  last: number;
}

/** The facet of the highest threshold that `ms` reaches, if any. */
export function durationFacet(ms: number): string | undefined {
  const step = DURATIONS_MS.findLast((each) => ms >= each);
  return step === undefined ? undefined : `ms:${step}`;
}

function facetsOf(row: EntryRow): string[] {
  const { kind, keyId, tags, durationMs } = row;
  const values = [['type', typeOf(row)], ...FILTERED.map((field) => [field, row[field]]), ['key', keyId]];
  return [
    ...(kind === 'mcp' || kind === 'function' ? [CALLS] : []),
    ...values.filter(([, value]) => value !== '').map(([name, value]) => `${name}:${value}`),
    ...tags.split(' ').flatMap((tag) => (tag ? `tag:${tag}` : [])),
    ...DURATIONS_MS.filter((step) => durationMs >= step).map((step) => `ms:${step}`),
  ];
}

const COMPARED = [...FILTERED, 'projectId', 'kind', 'keyId', 'tags'] as const;

/** Such rows have the same facets, within the same bounds. */
const isAlike = (a: EntryRow, b: EntryRow) =>
  COMPARED.every((field) => a[field] === b[field]) &&
  durationFacet(a.durationMs) === durationFacet(b.durationMs) &&
  Math.floor(a.startedAt / GRAIN_US) === Math.floor(b.startedAt / GRAIN_US);

/** In one order on every node, so that two writers cannot deadlock. */
export function facetRowsOf(rows: EntryRow[]): FacetRow[] {
  const found = new Map<string, FacetRow>();
  let previous: EntryRow | undefined;
  for (const row of rows) {
    if (previous && isAlike(previous, row)) continue;
    const { projectId } = (previous = row);
    const startedAt = slotOf(row.startedAt);
    const first = row.startedAt - (row.startedAt % GRAIN_US);
    for (const facet of facetsOf(row).map(storable)) {
      const key = `${projectId} ${startedAt} ${facet}`;
      const known = found.get(key);
      if (known)
        [known.first, known.last] = [Math.min(known.first, first), Math.max(known.last, first + GRAIN_US)];
      else found.set(key, { projectId, facet, startedAt, first, last: first + GRAIN_US });
    }
  }
  return [...found].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, row]) => row);
}

export const slotOf = (startedAt: number) => startedAt - (startedAt % SLOT_US);
