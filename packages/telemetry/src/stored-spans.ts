/** Reads the spans of traces, within limits on memory. */
import type { Span, TraceKind } from '@berth/contracts';
import type { PrismaClient } from '@berth/db';
import type { EntryRow } from './entries/entry-rows.ts';
import { packedRowsOf } from './entries/pack-reader.ts';
import { isEntryRow } from './entries/trace-rows.ts';

export const REQUESTS: TraceKind[] = ['mcp', 'function', 'sql'];

/** A caller may put any number of requests under one trace id; so many rows and bytes are shown together. */
const MOST_ROWS = 3000;
const MOST_BYTES = 16 * 1024 * 1024;
const PAGE_BYTES = 2 * 1024 * 1024;

type Request = Pick<EntryRow, 'traceId' | 'spanId'> & { startedAt?: number };

interface Stored {
  traceId: string;
  startedAt: number;
  isOwn: boolean;
  isPart: boolean;
  spans: string;
}

/** The requests' own rows, and as many others of their traces as can be shown. */
async function packedOf(prisma: PrismaClient, projectId: string, requests: Request[]): Promise<Stored[]> {
  const missing = new Set(requests.flatMap(({ spanId }) => spanId || []));
  const found: Stored[] = [];
  let characters = 0;
  for await (const row of packedRowsOf(prisma, projectId, requests)) {
    const isOwn = isEntryRow(row) && missing.delete(row.spanId);
    if (isOwn || (found.length < MOST_ROWS && characters < MOST_BYTES)) {
      found.push({ ...row, isOwn, isPart: !isEntryRow(row) });
      characters += row.spans.length;
    } else if (missing.size === 0) break;
  }
  return found;
}

/** How many of these requests, from the first, make a page. At least one does. */
export async function howManyFit(
  prisma: PrismaClient,
  projectId: string,
  requests: Request[],
): Promise<number> {
  const sizes = await prisma.$queryRaw<{ bytes: number }[]>`
    SELECT (
      SELECT coalesce(sum(octet_length(spans)), 0) FROM traces WHERE project_id = ${projectId} AND trace_id = trace AND span_id = span
    )::float8 + (
      SELECT coalesce(sum(octet_length(spans)), 0) FROM trace_parts WHERE project_id = ${projectId} AND trace_id = trace
    )::float8 AS bytes
    FROM unnest(${requests.map(({ traceId }) => traceId)}::text[], ${requests.map(({ spanId }) => spanId)}::text[])
      WITH ORDINALITY AS wanted (trace, span, place)
    ORDER BY place`;
  const packed = (await packedOf(prisma, projectId, requests)).filter(({ isOwn, isPart }) => isOwn || isPart);
  const byTrace = Map.groupBy(packed, ({ traceId }) => traceId);
  let total = 0;
  const over = requests.findIndex(({ traceId }, index) => {
    total += sizes[index]?.bytes ?? 0;
    for (const { spans } of byTrace.get(traceId) ?? []) total += spans.length;
    byTrace.delete(traceId);
    return total > PAGE_BYTES;
  });
  return over < 0 ? sizes.length : Math.max(1, over);
}

/** The spans of these requests' traces. The requests' own rows come first, so that many SQL requests cannot displace them. */
export async function storedSpans(
  prisma: PrismaClient,
  projectId: string,
  requests: Request[],
): Promise<Span[]> {
  const traceIds = requests.map(({ traceId }) => traceId);
  const rows = await prisma.$queryRaw<Pick<Stored, 'spans' | 'startedAt' | 'isOwn'>[]>`
    WITH stored AS (
      SELECT spans, started_at, span_id = ANY (${requests.map(({ spanId }) => spanId)}::text[]) AS is_own FROM traces
      WHERE project_id = ${projectId} AND trace_id = ANY (${traceIds}::text[]) AND kind = ANY (${REQUESTS}::text[])
      UNION ALL
      SELECT spans, started_at, false FROM trace_parts WHERE project_id = ${projectId} AND trace_id = ANY (${traceIds}::text[])
    ), summed AS (
      SELECT *, sum(octet_length(spans)) OVER (ORDER BY is_own DESC, started_at ROWS UNBOUNDED PRECEDING) AS bytes FROM stored
    )
    SELECT spans, started_at::float8 AS "startedAt", is_own AS "isOwn" FROM summed
    WHERE bytes - octet_length(spans) < ${MOST_BYTES} ORDER BY bytes LIMIT ${MOST_ROWS}`;
  // After the rows, so that one which is packed meanwhile is not missed.
  const packed = await packedOf(prisma, projectId, requests);
  let total = 0;
  return [...rows, ...packed]
    .sort((a, b) => Number(b.isOwn) - Number(a.isOwn) || a.startedAt - b.startedAt)
    .slice(0, MOST_ROWS)
    .filter(({ spans }) => (total += spans.length) - spans.length < MOST_BYTES)
    .flatMap((row) => JSON.parse(row.spans) as Span[]);
}
