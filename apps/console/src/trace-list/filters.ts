import type { TraceKind, TraceQuery, TraceStatus } from '@berth/contracts';

export type TraceFilters = Pick<TraceQuery, 'kind' | 'server' | 'method' | 'status'>;

const STATUSES: TraceStatus[] = ['ok', 'error', 'cancelled'];

export const KINDS: { value: TraceKind; label: string }[] = [
  { value: 'mcp', label: 'MCP' },
  { value: 'function', label: 'Functions' },
  { value: 'sql', label: 'SQL' },
];

export const NO_FILTERS = {
  kind: undefined,
  server: undefined,
  method: undefined,
  status: undefined,
} satisfies Record<keyof TraceFilters, undefined>;

/** The URL uses the API's names. Anyone can type one, so what makes no sense is left out. */
export function filtersIn(params: URLSearchParams): TraceFilters {
  const text = (name: string) => params.get(name)?.trim() || undefined;
  return {
    kind: KINDS.find(({ value }) => value === params.get('kind'))?.value,
    server: text('server'),
    method: text('method'),
    status: STATUSES.find((status) => status === params.get('status')),
  };
}

export const isFiltered = (filters: TraceFilters) => Object.values(filters).some(Boolean);

/** A copy with some parameters set, and those that are `undefined` removed. */
export function withChanges(
  params: URLSearchParams,
  changes: Record<string, string | undefined>,
): URLSearchParams {
  const changed = new URLSearchParams(params);
  for (const [name, value] of Object.entries(changes)) {
    if (value === undefined) changed.delete(name);
    else changed.set(name, value);
  }
  return changed;
}
