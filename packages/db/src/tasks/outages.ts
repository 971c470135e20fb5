import { setTimeout as sleep } from 'node:timers/promises';
import { outageOf } from '../errors.ts';

const PAUSE_MS = 250;
/** For an error that is not an outage. */
const MOST_TRIES = 40;
/** A standby that has not been promoted yet, Prisma's waits for a connection, and the embedded database's socket. */
const TRANSIENT = /^(25006|P2024|P2028|ENOENT|ENETUNREACH)$/;

export const isOutage = (error: unknown) =>
  outageOf(error) !== undefined || TRANSIENT.test(String((error as { code?: unknown } | undefined)?.code));

/** Retries for as long as the database is down. For a statement whose failure would lose finished work. */
export async function retryOnOutage<T>(statement: () => Promise<T>, givesUp = () => false): Promise<T> {
  for (let tries = 0; ;) {
    try {
      return await statement();
    } catch (error) {
      if (givesUp() || (!isOutage(error) && ++tries === MOST_TRIES)) throw error;
      await sleep(PAUSE_MS, undefined, { ref: false });
    }
  }
}
