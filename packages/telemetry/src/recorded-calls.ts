import { ATTR } from '@berth/contracts';
import type { PrismaClient } from '@berth/db';
import { packedRowsOf } from './entries/pack-reader.ts';
import type { Found } from './entries/search-rounds.ts';
import { isEntryRow } from './entries/trace-rows.ts';

export interface RecordedCall extends Found {
  callerId: string;
  /** The server's own name for the tool. */
  ownTool: string;
  composedBy: string | undefined;
  /** What a rule decided, if one did. */
  decision: string | undefined;
}

/** The first value of each attribute in each row. A pattern finds it in the JSON, so that the rest need not be read. */
async function attributesOf(prisma: PrismaClient, projectId: string, rows: Found[], names: string[]) {
  const patterns = names.map((name) => String.raw`"${name}":("(?:[^"\\]|\\.)*")`);
  const found = await prisma.$queryRaw<{ texts: (string | null | undefined)[]; isRow: boolean }[]>`
    SELECT ARRAY(
      SELECT substring(entry.spans FROM pattern)
      FROM unnest(${patterns}::text[]) WITH ORDINALITY AS each (pattern, place) ORDER BY place
    ) AS texts, entry.spans IS NOT NULL AS "isRow"
    FROM unnest(${rows.map(({ startedAt }) => startedAt)}::bigint[], ${rows.map(({ spanId }) => spanId)}::text[])
      WITH ORDINALITY AS wanted (at, id, place)
    LEFT JOIN LATERAL (
      SELECT spans FROM traces WHERE project_id = ${projectId} AND started_at = at AND span_id = id LIMIT 1
    ) entry ON true
    ORDER BY wanted.place`;
  const packed = rows.filter((_, index) => !found[index]?.isRow);
  const spansById = new Map(packed.map(({ spanId }) => [spanId, '']));
  for await (const row of packedRowsOf(prisma, projectId, packed))
    if (isEntryRow(row) && spansById.has(row.spanId)) spansById.set(row.spanId, row.spans);
  return rows.map(({ spanId }, index) => {
    const spans = spansById.get(spanId);
    const texts = spans ? patterns.map((pattern) => spans.match(pattern)?.[1]) : (found[index]?.texts ?? []);
    return texts.map((text) => (text ? (JSON.parse(text) as string) : undefined));
  });
}

export async function recordedCalls(
  prisma: PrismaClient,
  projectId: string,
  rows: Found[],
): Promise<RecordedCall[]> {
  const names = [ATTR.callerId, ATTR.ownTool, ATTR.composedBy, ATTR.decision];
  const found = await attributesOf(prisma, projectId, rows, names);
  return rows.map((row, index) => {
    const [callerId = '', ownTool = row.tool, composedBy, decision] = found[index] ?? [];
    return { ...row, callerId, ownTool, composedBy, decision };
  });
}

export async function recordedInputs(
  prisma: PrismaClient,
  projectId: string,
  rows: Found[],
): Promise<string[]> {
  return (await attributesOf(prisma, projectId, rows, [ATTR.input])).map(([input = '']) => input);
}
