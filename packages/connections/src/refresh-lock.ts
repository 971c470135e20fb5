import { setTimeout as sleep } from 'node:timers/promises';
import type { PrismaClient } from '@berth/db';

/** Longer than a token request may take, so that only a dead node loses the lock. */
const LOCK_SECONDS = 8;
/** A lock that took longer to get has too little time left for the request. */
const LATE_MS = 3000;
const POLL_MS = 100;
/**
 * A lock also expires while the database is down. Its holder then has the only copy of the new token, and needs time
 * to store it. Polls are counted, not timed, since time passes during an outage too.
 */
const POLLS_OF_GRACE = 20;

interface Generation {
  connectionId: string;
  holder: string;
  generation: string;
}

/**
 * Waits for the lock on a credential's refresh, and resolves to its expiry. Undefined if another node has replaced
 * the credential meanwhile. It uses the database's clock, since nodes' clocks may differ.
 */
export async function lockRefresh(
  prisma: PrismaClient,
  { connectionId, holder, generation }: Generation,
): Promise<Date | undefined> {
  let ours: Date | null = null;
  for (let overduePolls = 0; ;) {
    const askedAt = performance.now();
    const [taken]: { until: Date }[] = await prisma.$queryRaw`
      UPDATE credentials SET refreshing_until = now() + make_interval(secs => ${LOCK_SECONDS})
      WHERE connection_id = ${connectionId} AND holder = ${holder} AND generation = ${generation}
        AND (refreshing_until IS NULL OR refreshing_until = ${ours}
          OR (${overduePolls >= POLLS_OF_GRACE} AND refreshing_until < now()))
      RETURNING refreshing_until AS until`;
    if (taken && performance.now() - askedAt < LATE_MS) return taken.until;
    ours = taken?.until ?? null;
    const [row] = await prisma.$queryRaw<{ isOverdue: boolean | null }[]>`
      SELECT refreshing_until < now() AS "isOverdue" FROM credentials
      WHERE connection_id = ${connectionId} AND holder = ${holder} AND generation = ${generation}`;
    if (!row) return undefined;
    overduePolls = row.isOverdue ? overduePolls + 1 : 0;
    await sleep(POLL_MS);
  }
}
