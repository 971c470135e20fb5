import { badCursor } from '@berth/contracts';
import { Prisma, type PrismaClient } from '@berth/db';
import { cursorOf } from './entry-rows.ts';
import { slotOf } from './facets.ts';
import { compileFilter, type Filters } from './filters.ts';
import { examinePacks } from './pack-search.ts';
import {
  queryByIndex,
  type Examined,
  type Found,
  newestFirst,
  type Position,
  type Round,
  type Window,
} from './search-rounds.ts';

const { sql } = Prisma;
const WINDOWS = 60;
const FIRST_STRIDE = 200;
const LONGEST_STRIDE = 3000;
/** What reading the windows costs, counted as entries. */
const ROUND_COST = 500;

export interface Search {
  rows: Found[];
  next: string | null;
  /** Where the search stopped if `effort` ran out, in microseconds. */
  reached?: number;
}

const microseconds = (time: string | undefined, otherwise: number) =>
  time ? Date.parse(time) * 1000 : otherwise;

function startOf({ cursor, until }: Filters): Position {
  const bound = Math.max(0, Math.min(microseconds(until, Infinity), Number.MAX_SAFE_INTEGER));
  if (!cursor) return { startedAt: bound, spanId: '' };
  const [, time, spanId] = /^(\d{1,16})-([0-9a-f]{16}|)$/.exec(cursor) ?? [];
  if (spanId === undefined) throw badCursor();
  return Number(time) < bound ? { startedAt: Number(time), spanId } : { startedAt: bound, spanId: '' };
}

/** Newest first, without overlaps. `floor` is the time below which there may be more. */
function mergeWindows(perFacet: Window[][]): { windows: Window[]; floor: number } {
  const floor = Math.max(
    0,
    ...perFacet.flatMap((windows) => (windows.length < WINDOWS ? [] : slotOf(windows.at(-1)?.[0] ?? 0))),
  );
  const windows: Window[] = [];
  for (const [first, last] of perFacet.flat().sort((a, b) => b[1] - a[1])) {
    const newer = windows.at(-1);
    if (first < floor) continue;
    if (newer && last >= newer[0]) newer[0] = Math.min(newer[0], first);
    else windows.push([first, last]);
  }
  return { windows, floor };
}

const clipped = (windows: Window[], since: number) =>
  windows.filter(([, last]) => last > since).map(([first, last]): Window => [Math.max(first, since), last]);

/** The next time ranges to read, from the filter that reaches furthest back. On a tie, from the narrowest. */
async function nextWindows(
  prisma: PrismaClient,
  projectId: string,
  facets: string[][],
  { startedAt }: Position,
) {
  const rows = await queryByIndex<{ facet: string; windows: Window[] | null }>(
    prisma,
    sql`SELECT wanted AS facet, (SELECT json_agg(ARRAY[first, last]) FROM (
          SELECT first, last FROM trace_facets WHERE project_id = ${projectId} AND facet = wanted AND started_at <= ${startedAt}::bigint
          ORDER BY started_at DESC LIMIT ${WINDOWS}) newest) AS windows
        FROM unnest(${facets.flat()}::text[]) wanted`,
  );
  const byFacet = new Map(rows.map(({ facet, windows }) => [facet, windows ?? []]));
  const breadth = (windows: Window[]) => windows.reduce((sum, [first, last]) => sum + last - first, 0);
  return facets
    .map((some) => mergeWindows(some.map((facet) => byFacet.get(facet) ?? [])))
    .reduce((best, each) =>
      (each.floor - best.floor || breadth(each.windows) - breadth(best.windows)) < 0 ? each : best,
    );
}

/** Reads up to `stride` entries that have rows of their own. */
async function examineRows({ prisma, projectId, windows, from, filter, stride }: Round): Promise<Examined> {
  const read = await queryByIndex<Found & { matches: boolean; place: number }>(
    prisma,
    sql`SELECT * FROM (
          SELECT *, (row_number() OVER ())::int AS place FROM (
            SELECT entry.* FROM unnest(${windows.map(([first]) => first)}::bigint[], ${windows.map(([, last]) => last)}::bigint[]) AS w (first, last),
            LATERAL (
              SELECT project_id AS "projectId", trace_id AS "traceId", span_id AS "spanId", started_at::float8 AS "startedAt", name, status,
                     duration_ms AS "durationMs", kind, key_id AS "keyId", server, version, method, caller, tool, session, tags, count, (${filter.condition}) AS matches
              FROM traces WHERE project_id = ${projectId} AND started_at >= w.first AND started_at <= least(w.last - 1, ${from.startedAt}::bigint)
                AND (started_at < ${from.startedAt}::bigint OR span_id < ${from.spanId})
              ORDER BY started_at DESC, span_id DESC LIMIT ${stride}
            ) entry LIMIT ${stride}
          ) examined
        ) numbered WHERE matches OR place = ${stride}`,
  );
  return {
    matches: read.filter(({ matches }) => matches),
    reached: read.find(({ place }) => place === stride),
  };
}

/** Rows are read before packs, so an entry that is packed meanwhile is seen twice, and never missed. */
async function examine(round: Round): Promise<Examined> {
  if (round.windows.length === 0) return { matches: [], reached: undefined };
  const rows = await examineRows(round);
  if (!round.filter.mayBePacked) return rows;
  const packs = await examinePacks({
    ...round,
    windows: clipped(round.windows, rows.reached?.startedAt ?? 0),
  });
  const [reached] = [rows.reached ?? [], packs.reached ?? []].flat().sort(newestFirst);
  const matches = [...rows.matches, ...packs.matches]
    .filter((row) => !reached || newestFirst(row, reached) <= 0)
    .sort(newestFirst)
    .filter((row, index, all) => index === 0 || newestFirst(row, all[index - 1] as Found) !== 0);
  return { matches, reached };
}

/** Newest first. It gives up after reading about `effort` entries, so its cost does not depend on how many are stored. */
export async function search(
  prisma: PrismaClient,
  projectId: string,
  filters: Filters & { limit: number },
  effort: number,
): Promise<Search> {
  const filter = compileFilter(filters);
  const { limit } = filters;
  const since = microseconds(filters.since, 0);
  const rows: Found[] = [];
  let position = startOf(filters);
  for (
    let spent = 0, stride = Math.max(FIRST_STRIDE, limit + 1);
    spent < effort;
    stride = Math.min(4 * stride, LONGEST_STRIDE)
  ) {
    const next = await nextWindows(prisma, projectId, filter.facets, position);
    const windows = clipped(next.windows, since);
    const { matches, reached } = await examine({
      prisma,
      projectId,
      filter,
      windows,
      from: position,
      stride,
    });
    rows.push(...matches.slice(0, limit + 1));
    if (rows.length > limit) return { rows: rows.slice(0, limit), next: cursorOf(rows[limit - 1] as Found) };
    if (!reached && next.floor <= since) return { rows, next: null };
    position = reached ?? { startedAt: next.floor, spanId: '' };
    spent += reached ? stride : ROUND_COST;
  }
  return { rows, next: cursorOf(position), reached: position.startedAt };
}
