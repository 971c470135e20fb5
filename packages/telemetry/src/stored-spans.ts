/** Reads the spans of traces, and never more of them than a gateway can spare the memory for. */
import type { Span, TraceKind } from '@berth/contracts';
import type { PrismaClient } from '@berth/db';
import type { EntryRow } from './entries/entry-rows.ts';

export const REQUESTS: TraceKind[] = ['mcp', 'function', 'sql'];

/** A caller may put any number of requests under one trace id; so many rows and bytes are shown together. */
const MOST_ROWS = 3000;
const MOST_BYTES = 16 * 1024 * 1024;
const PAGE_BYTES = 2 * 1024 * 1024;

type Request = Pick<EntryRow, 'traceId' | 'spanId'>;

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
  let total = 0;
  const over = sizes.findIndex(({ bytes }) => (total += bytes) > PAGE_BYTES);
  return over < 0 ? sizes.length : Math.max(1, over);
}

/** Of these requests' traces. Their own come first, which the many SQL requests of others must not crowd out. */
export async function storedSpans(
  prisma: PrismaClient,
  projectId: string,
  requests: Request[],
): Promise<Span[]> {
  const traceIds = requests.map(({ traceId }) => traceId);
  const rows = await prisma.$queryRaw<{ spans: string }[]>`
    WITH stored AS (
      SELECT spans, started_at, span_id = ANY (${requests.map(({ spanId }) => spanId)}::text[]) AS is_own FROM traces
      WHERE project_id = ${projectId} AND trace_id = ANY (${traceIds}::text[]) AND kind = ANY (${REQUESTS}::text[])
      UNION ALL
      SELECT spans, started_at, false FROM trace_parts WHERE project_id = ${projectId} AND trace_id = ANY (${traceIds}::text[])
    ), summed AS (
      SELECT spans, sum(octet_length(spans)) OVER (ORDER BY is_own DESC, started_at ROWS UNBOUNDED PRECEDING) AS bytes FROM stored
    )
    SELECT spans FROM summed WHERE bytes - octet_length(spans) < ${MOST_BYTES} ORDER BY bytes LIMIT ${MOST_ROWS}`;
  return rows.flatMap((row) => JSON.parse(row.spans) as Span[]);
}
