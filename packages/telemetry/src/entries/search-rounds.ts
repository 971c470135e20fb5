import type { Prisma, PrismaClient } from '@berth/db';
import type { EntryRow } from './entry-rows.ts';
import type { CompiledFilter } from './filters.ts';

export type Found = Omit<EntryRow, 'spans'>;

/** A search goes on with the entries before this. */
export type Position = Pick<EntryRow, 'startedAt' | 'spanId'>;

/** Times in microseconds. The last is not included. */
export type Window = [first: number, last: number];

export const newestFirst = (a: Position, b: Position) =>
  b.startedAt - a.startedAt || Number(b.spanId > a.spanId) - Number(b.spanId < a.spanId);

/** One round of a search reads about `stride` entries, in `windows` and before `from`. */
export interface Round {
  prisma: PrismaClient;
  projectId: string;
  filter: CompiledFilter;
  /** Newest first. */
  windows: Window[];
  from: Position;
  stride: number;
}

/** What one round of a search found, in rows or in packs. */
export interface Examined {
  matches: Found[];
  /** How far back it has seen everything, if it did not reach the end of its windows. */
  reached: Position | undefined;
}

/** Forces index scans. The embedded database's statistics are often stale, so it would sort all of a project's rows. */
export async function queryByIndex<T>(prisma: PrismaClient, query: Prisma.Sql): Promise<T[]> {
  const [, rows] = await prisma.$transaction([
    prisma.$executeRaw`SELECT set_config(name, 'off', true) FROM unnest(ARRAY['enable_sort', 'enable_bitmapscan', 'enable_seqscan', 'jit']) name`,
    prisma.$queryRaw<T[]>(query),
  ]);
  return rows;
}
