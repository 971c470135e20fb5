import { type EntryQuery, SLOW_MS, type TraceKind } from '@berth/contracts';
import { escapeLike, Prisma } from '@berth/db';
import { type EntryRow, typeOf } from './entry-rows.ts';
import { CALLS, durationFacet, FILTERED } from './facets.ts';

const { sql, join } = Prisma;
const METHODS = { tool: 'tools/call', resource: 'resources/read', prompt: 'prompts/get' };
const CALL_METHODS = Object.values(METHODS);

export type Filters = Partial<EntryQuery> & {
  /** For the routes that list requests: these kinds, in place of `type`. */
  kinds?: TraceKind[];
  key_id?: string[];
};

export interface CompiledFilter {
  /** Every entry that matches has one facet of each list. */
  facets: string[][];
  /** The same test twice: the database makes it for rows, and Node for packs. */
  condition: Prisma.Sql;
  matches: (row: EntryRow) => boolean;
  readsSpans: boolean;
  /** False if only failed, slow, inner or tasks' entries can match, which no pack holds. */
  mayBePacked: boolean;
}

type Test = [facets: string[], condition: Prisma.Sql, matches: CompiledFilter['matches']];

const hasTag = (tag: string): Test => [
  [`tag:${tag}`],
  sql`strpos(tags, ${` ${tag} `}) > 0`,
  ({ tags }) => tags.includes(` ${tag} `),
];

function ofType({ type, kinds }: Filters): Test {
  if (type === 'refusal') return hasTag('refused');
  const isOfType = (row: EntryRow) => typeOf(row) === type;
  if (type === 'mcp')
    return [['type:mcp'], sql`kind = 'mcp' AND method NOT IN (${join(CALL_METHODS)})`, isOfType];
  if (type === 'tool' || type === 'resource' || type === 'prompt')
    return [[`type:${type}`], sql`kind = 'mcp' AND method = ${METHODS[type]}`, isOfType];
  const all: string[] = type ? [type] : (kinds ?? ['mcp', 'function']);
  const facets = all.map((kind) =>
    kind === 'mcp' || (kind === 'function' && all.length > 1) ? CALLS : `type:${kind}`,
  );
  return [[...new Set(facets)], sql`kind IN (${join(all)})`, ({ kind }) => all.includes(kind)];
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

function hasText(text: string): Test {
  const spellings = spellingsOf(text);
  const patterns = spellings.map((each) => sql`lower(${`%${escapeLike(each)}%`})`);
  const lowered = spellings.map((each) => each.toLowerCase());
  return [
    [],
    sql`lower(name || spans) LIKE ANY (ARRAY[${join(patterns)}])`,
    ({ name, spans }) => {
      const whole = (name + spans).toLowerCase();
      return lowered.some((each) => whole.includes(each));
    },
  ];
}

/** What the charts count. A call through a composed server counts once for the project, and once for each server. */
function ofCalls({ server, tool }: Filters): Test {
  // The entry that counts a flood of refusals has no method.
  const methods = ['', ...CALL_METHODS];
  const without = (server ?? tool) ? [' watching '] : [' watching ', ' member '];
  return [
    [],
    sql`(kind = 'function' OR method IN (${join(methods)})) AND status <> 'running' AND ${join(
      without.map((tag) => sql`strpos(tags, ${tag}) = 0`),
      ' AND ',
    )}`,
    ({ kind, method, status, tags }) =>
      (kind === 'function' || methods.includes(method)) &&
      status !== 'running' &&
      !without.some((tag) => tags.includes(tag)),
  ];
}

const mayBePacked = ({ status = 'ok', type = 'tool', tag, cause, min_ms = 0 }: Filters) =>
  status === 'ok' &&
  !['outbound', 'log', 'exception'].includes(type) &&
  !cause &&
  tag !== 'slow' &&
  tag !== 'task' &&
  min_ms < SLOW_MS;

export function compileFilter(filters: Filters): CompiledFilter {
  const { tag, cause, replay_of, min_ms, text, key_id } = filters;
  const tests = [ofType(filters)];
  for (const column of FILTERED) {
    const value = filters[column];
    if (value !== undefined)
      tests.push([
        [`${column}:${value}`],
        sql`${Prisma.raw(column)} = ${value}`,
        (row) => row[column] === value,
      ]);
  }
  for (const each of [tag, cause && `cause:${cause}`, replay_of && `replay_of:${replay_of}`])
    if (each) tests.push(hasTag(each));
  if (filters.only === 'calls') tests.push(ofCalls(filters));
  if (key_id)
    tests.push([
      key_id.map((id) => `key:${id}`),
      sql`key_id = ANY (${key_id})`,
      ({ keyId }) => key_id.includes(keyId),
    ]);
  if (min_ms)
    tests.push([
      [durationFacet(min_ms) ?? []].flat(),
      sql`duration_ms >= ${min_ms}`,
      ({ durationMs }) => durationMs >= min_ms,
    ]);
  if (text) tests.push(hasText(text));
  return {
    facets: tests.map(([facets]) => facets).filter(({ length }) => length > 0),
    condition: join(
      tests.map(([, condition]) => condition),
      ' AND ',
    ),
    matches: (row) => tests.every(([, , matches]) => matches(row)),
    readsSpans: Boolean(text),
    mayBePacked: mayBePacked(filters),
  };
}
