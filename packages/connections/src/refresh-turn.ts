import { setTimeout as sleep } from 'node:timers/promises';
import type { PrismaClient } from '@berth/db';

/** Longer than a request for a token may take, so that only a node which has died loses its turn. */
const TURN_SECONDS = 8;
/** A turn that took longer to arrive has too little left for that request. */
const LATE_MS = 3000;
const POLL_MS = 100;
/**
 * A turn also runs out while the database is away. Its node then holds the only copy of the new token, and
 * must get to store it first. These are counted and not timed, since time passes during an outage too.
 */
const POLLS_OF_GRACE = 20;

interface Generation {
  connectionId: string;
  holder: string;
  generation: string;
}

/**
 * Waits for the right to refresh a credential, and resolves to when that right ends. Undefined if another
 * node has replaced the credential meanwhile. The database's clock decides, since nodes' may differ.
 */
export async function takeTurn(
  prisma: PrismaClient,
  { connectionId, holder, generation }: Generation,
): Promise<Date | undefined> {
  let ours: Date | null = null;
  for (let overduePolls = 0; ;) {
    const askedAt = performance.now();
    const [taken]: { until: Date }[] = await prisma.$queryRaw`
      UPDATE credentials SET refreshing_until = now() + make_interval(secs => ${TURN_SECONDS})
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
