import { Prisma } from '@berth/db';
import { type PackKey, rowsIn } from './pack-reader.ts';
import { PERIOD_US } from './packs.ts';
import { queryByIndex, type Examined, type Found, newestFirst, type Round } from './search-rounds.ts';
import { isEntryRow } from './trace-rows.ts';

/** What unpacking costs, counted as entries. */
const PACK_COST = 8;
const CHARACTERS_AN_ENTRY = 1024;

type Candidate = PackKey & { count: number };

/** The packs that overlap the windows, by their newest entry. All that reach `from`, and up to `most` of the others. */
async function candidates(round: Round, most: number): Promise<Candidate[]> {
  const { prisma, projectId, windows } = round;
  const from = round.from.startedAt;
  const open = windows.filter(([first]) => first <= from);
  const [firsts, lasts] = [open.map(([first]) => first), open.map(([, last]) => Math.min(last - 1, from))];
  // Each window takes the packs whose newest entry is between its own start and that of the next newer window.
  const ends = lasts.map((last, index) => Math.min(last + PERIOD_US, firsts[index - 1] ?? Infinity));
  const overlapping = (condition: Prisma.Sql, limit: number | null) => Prisma.sql`
    SELECT pack.* FROM unnest(${firsts}::bigint[], ${lasts}::bigint[], ${ends}::bigint[]) AS w (earliest, latest, before), LATERAL (
      SELECT started_at::float8 AS "startedAt", id, characters, count FROM trace_packs
      WHERE project_id = ${projectId} AND started_at >= earliest AND started_at < before AND first <= latest
        AND has_entries AND ${condition}
      ORDER BY started_at DESC LIMIT ${limit}
    ) pack LIMIT ${limit}`;
  const packs = await queryByIndex<Candidate>(
    prisma,
    Prisma.sql`(${overlapping(Prisma.sql`started_at >= ${from}::bigint - 1`, null)})
      UNION ALL (${overlapping(Prisma.sql`started_at < ${from}::bigint - 1`, most)})`,
  );
  return packs.sort((a, b) => b.startedAt - a.startedAt);
}

export async function examinePacks(round: Round): Promise<Examined> {
  const { prisma, projectId, windows, from, stride } = round;
  const { matches, readsSpans } = round.filter;
  // One more than the round can read, so that an unread pack shows where it stopped.
  const packs = await candidates(round, Math.ceil(stride / PACK_COST) + 1);
  let spent = 0;
  const unread = packs.findIndex(({ startedAt, count, characters }) => {
    // Every pack that reaches `from` is read, or the search would not advance.
    if (startedAt >= from.startedAt - 1) return false;
    if (spent >= stride) return true;
    spent += Math.max(PACK_COST, count, readsSpans ? characters / CHARACTERS_AN_ENTRY : 0);
    return false;
  });
  const next = packs[unread];
  const isWanted = (row: Found) =>
    newestFirst(from, row) < 0 &&
    windows.some(([first, last]) => row.startedAt >= first && row.startedAt < last);
  const found: Found[] = [];
  for await (const rows of rowsIn(prisma, projectId, next ? packs.slice(0, unread) : packs, readsSpans))
    for (const row of rows.filter(isEntryRow)) {
      if (!matches(row) || !isWanted(row)) continue;
      const { spans: _spans, ...entry } = row;
      found.push(entry);
    }
  return { matches: found, reached: next && { startedAt: next.startedAt + 1, spanId: '' } };
}
