import type { EntryQuery, TraceKind } from '@berth/contracts';
import { Prisma } from '@berth/db';
import { CALLS, durationFacet } from './facets.ts';

const { sql, join } = Prisma;
const METHODS = { tool: 'tools/call', resource: 'resources/read', prompt: 'prompts/get' };

export type Filters = Partial<EntryQuery> & {
  /** For the routes that list requests: these kinds, in place of `type`. */
  kinds?: TraceKind[];
  key_id?: string[];
};

export interface Sieve {
  /** Every entry that matches has one facet of each list. */
  facets: string[][];
  condition: Prisma.Sql;
}

function ofType({ type, kinds }: Filters): [facets: string[], condition: Prisma.Sql] {
  if (type === 'refusal') return [['tag:refused'], sql`strpos(tags, ' refused ') > 0`];
  if (type === 'mcp')
    return [['type:mcp'], sql`kind = 'mcp' AND method NOT IN (${join(Object.values(METHODS))})`];
  if (type === 'tool' || type === 'resource' || type === 'prompt')
    return [[`type:${type}`], sql`kind = 'mcp' AND method = ${METHODS[type]}`];
  const all = type ? [type] : (kinds ?? ['mcp', 'function']);
  const facets = all.map((kind) =>
    kind === 'mcp' || (kind === 'function' && all.length > 1) ? CALLS : `type:${kind}`,
  );
  return [[...new Set(facets)], sql`kind IN (${join(all)})`];
}

const escaped = (text: string) => JSON.stringify(text).slice(1, -1);
const withoutSpacing = (json: string) => json.replace(/("(?:[^"\\]|\\.)*"?)|\s+/g, '$1');

/** How the text may be stored. The console shows JSON with spacing, and a copy of that may begin inside a string. */
export function spellingsOf(text: string): string[] {
  const isJson = /["[\]{}]|^[\d.,\s-]+,[\d.,\s-]+$/.test(text);
  const compact = isJson
    ? [withoutSpacing(text), text.includes('"') ? withoutSpacing(`"${text}`).slice(1) : text]
    : [];
  // A payload is JSON inside the spans' JSON, so its strings are escaped twice.
  return [...new Set([text, ...compact].flatMap((each) => [each, escaped(each), escaped(escaped(each))]))];
}

/** What the charts count. A call through a composed server is the project's once, and each server's own too. */
function ofCalls({ server, tool }: Filters): Prisma.Sql {
  // The entry that counts a flood of refusals has no method.
  const isCall = sql`(kind = 'function' OR method IN ('', ${join(Object.values(METHODS))})) AND status <> 'running' AND strpos(tags, ' watching ') = 0`;
  return (server ?? tool) ? isCall : sql`${isCall} AND strpos(tags, ' member ') = 0`;
}

export function sieveOf(filters: Filters): Sieve {
  const { tag, cause, replay_of, min_ms, text, key_id } = filters;
  const parts = [ofType(filters)];
  for (const column of ['method', 'server', 'version', 'tool', 'caller', 'session', 'status'] as const) {
    const value = filters[column];
    if (value !== undefined) parts.push([[`${column}:${value}`], sql`${Prisma.raw(column)} = ${value}`]);
  }
  for (const each of [tag, cause && `cause:${cause}`, replay_of && `replay_of:${replay_of}`])
    if (each) parts.push([[`tag:${each}`], sql`strpos(tags, ${` ${each} `}) > 0`]);
  if (filters.only === 'calls') parts.push([[], ofCalls(filters)]);
  if (key_id) parts.push([key_id.map((id) => `key:${id}`), sql`key_id = ANY (${key_id})`]);
  if (min_ms) parts.push([[durationFacet(min_ms) ?? []].flat(), sql`duration_ms >= ${min_ms}`]);
  if (text) {
    const patterns = spellingsOf(text).map((each) => `%${each.replace(/[\\%_]/g, '\\$&')}%`);
    parts.push([
      [],
      sql`lower(name || spans) LIKE ANY (ARRAY[${join(patterns.map((each) => sql`lower(${each})`))}])`,
    ]);
  }
  return {
    facets: parts.map(([facets]) => facets).filter(({ length }) => length > 0),
    condition: join(
      parts.map(([, condition]) => condition),
      ' AND ',
    ),
  };
}
