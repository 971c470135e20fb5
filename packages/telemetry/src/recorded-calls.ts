import { ATTR } from '@berth/contracts';
import type { PrismaClient } from '@berth/db';
import type { Found } from './entries/search.ts';

export interface RecordedCall extends Found {
  callerId: string;
  /** The server's own name for the tool. */
  ownTool: string;
  composedBy: string | undefined;
  /** What a rule decided, if one did. */
  decision: string | undefined;
}

/** Of each row's first span that has them. They are found in its JSON, so that the rest need not be read. */
async function attributesOf(prisma: PrismaClient, projectId: string, rows: Found[], names: string[]) {
  const patterns = names.map((name) => String.raw`"${name}":("(?:[^"\\]|\\.)*")`);
  const found = await prisma.$queryRaw<{ texts: (string | null)[] }[]>`
    SELECT ARRAY(
      SELECT substring(entry.spans FROM pattern)
      FROM unnest(${patterns}::text[]) WITH ORDINALITY AS each (pattern, place) ORDER BY place
    ) AS texts
    FROM unnest(${rows.map(({ startedAt }) => startedAt)}::bigint[], ${rows.map(({ spanId }) => spanId)}::text[])
      WITH ORDINALITY AS wanted (at, id, place)
    LEFT JOIN LATERAL (
      SELECT spans FROM traces WHERE project_id = ${projectId} AND started_at = at AND span_id = id LIMIT 1
    ) entry ON true
    ORDER BY wanted.place`;
  return found.map(({ texts }) => texts.map((text) => (text ? (JSON.parse(text) as string) : undefined)));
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
