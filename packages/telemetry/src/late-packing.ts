/** Packs routine traces that arrived in small batches, or were stored by a release without packs. */
import { type Database, Prisma } from '@berth/db';
import { insertAll } from './bulk-insert.ts';
import {
  isPackable,
  LONGEST_PACKED_SPANS,
  PACK_COLUMNS,
  packGroupsOf,
  packsOf,
  periodOf,
} from './entries/packs.ts';
import type { Row } from './entries/trace-rows.ts';

const BATCH = 1000;

const OF_PARTS = Prisma.sql`project_id AS "projectId", trace_id AS "traceId", span_id AS "spanId", started_at::float8 AS "startedAt",
  CASE WHEN octet_length(spans) <= ${LONGEST_PACKED_SPANS} THEN spans ELSE '' END AS spans`;
const TABLES = {
  traces: Prisma.sql`${OF_PARTS}, duration_ms AS "durationMs", key_id AS "keyId",
    name, status, count, kind, server, version, method, caller, tool, session, tags`,
  trace_parts: OF_PARTS,
};

/** In one transaction, so a reader that looks at rows and then at packs misses none. Resolves to how many it looked at. */
function packBatch({ prisma }: Database, table: keyof typeof TABLES, before: number): Promise<number> {
  const name = Prisma.raw(table);
  return prisma.$transaction(async (transaction) => {
    await transaction.$executeRaw`SELECT set_config(name, 'off', true) FROM unnest(ARRAY['enable_sort', 'synchronous_commit']) name`;
    const rows = await transaction.$queryRaw<(Row & { place: string })[]>`
      SELECT ctid::text AS place, ${TABLES[table]} FROM ${name} WHERE may_pack AND started_at < ${before}::bigint
      ORDER BY project_id, started_at LIMIT ${BATCH} FOR UPDATE SKIP LOCKED`;
    if (rows.length === 0) return 0;
    const { packed = [], kept = [] } = Object.groupBy(rows, (row) => (isPackable(row) ? 'packed' : 'kept'));
    const among = (some: typeof rows) =>
      Prisma.sql`ctid = ANY (${some.map(({ place }) => place)}::text[]::tid[])`;
    const pool = {
      query: (text: string, values: string[]) => transaction.$executeRawUnsafe(text, ...values),
    };
    await insertAll({ pool }, 'trace_packs', PACK_COLUMNS, packGroupsOf(packed).flatMap(packsOf));
    await transaction.$executeRaw`DELETE FROM ${name} WHERE ${among(packed)}`;
    await transaction.$executeRaw`UPDATE ${name} SET may_pack = false WHERE ${among(kept)}`;
    return rows.length;
  });
}

/** Packs some rows of periods that ended by `now`. False if there may be more. Any number of nodes may do it at once. */
export async function packOldRows(database: Database, now: Date): Promise<boolean> {
  const before = periodOf(now.getTime() * 1000);
  const counts = [
    await packBatch(database, 'traces', before),
    await packBatch(database, 'trace_parts', before),
  ];
  return counts.every((count) => count < BATCH);
}
