import type { PrismaClient } from '@berth/db';
import { type StoredPack, traceKeyOf, unpack } from './packs.ts';
import type { PartRow, Row } from './trace-rows.ts';

/** The size of one read. Other work runs between reads. */
const AT_ONCE = { packs: 200, characters: 2 * 1024 * 1024 };
/** A caller may put any number of requests under one trace id. */
const MOST_PACKS = 1000;

export interface PackKey {
  startedAt: number;
  id: string;
  characters: number;
}

export async function* rowsIn(
  prisma: PrismaClient,
  projectId: string,
  packs: PackKey[],
  withSpans: boolean,
): AsyncGenerator<Row[]> {
  for (const rest = [...packs]; rest.length > 0;) {
    let total = 0;
    const last = rest.findIndex(
      ({ characters }, index) => (total += characters) >= AT_ONCE.characters || index + 1 === AT_ONCE.packs,
    );
    const some = rest.splice(0, last < 0 ? Infinity : last + 1);
    const stored = await prisma.$queryRaw<StoredPack[]>`
      SELECT pack.* FROM unnest(${some.map(({ startedAt }) => startedAt)}::bigint[], ${some.map(({ id }) => id)}::text[])
        WITH ORDINALITY AS wanted (at, pack_id, place), LATERAL (
          SELECT headers, CASE WHEN ${withSpans} THEN spans END AS spans FROM trace_packs
          WHERE project_id = ${projectId} AND started_at = at AND id = pack_id LIMIT 1
        ) pack ORDER BY place`;
    yield stored.flatMap((pack) => unpack(projectId, pack));
  }
}

/** The packed rows of these requests' traces, beginning with the packs that may hold the requests themselves. */
export async function* packedRowsOf(
  prisma: PrismaClient,
  projectId: string,
  requests: (Pick<PartRow, 'traceId'> & { startedAt?: number })[],
): AsyncGenerator<Row> {
  const traceIds = new Set(requests.map(({ traceId }) => traceId));
  const keys = Array.from(traceIds, (traceId) => traceKeyOf(projectId, traceId));
  // Materialised, or the planner may prefer to read all of the project's packs.
  const packs = await prisma.$queryRaw<PackKey[]>`
    WITH found AS MATERIALIZED (
      SELECT project_id, started_at, id, first, characters FROM trace_packs WHERE trace_keys && ${keys}::int[]
    )
    SELECT started_at::float8 AS "startedAt", id, characters FROM found WHERE project_id = ${projectId}
    ORDER BY EXISTS (
      SELECT FROM unnest(${requests.flatMap(({ startedAt }) => startedAt ?? [])}::bigint[]) at WHERE at BETWEEN first AND started_at
    ) DESC, first LIMIT ${MOST_PACKS}`;
  for await (const rows of rowsIn(prisma, projectId, packs, true))
    yield* rows.filter(({ traceId }) => traceIds.has(traceId));
}
