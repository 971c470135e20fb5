import { type BerthError, unavailable } from '@berth/contracts';
import pg from 'pg';
import { isDiskFull, storageFull, type Wrapped } from './full-disk.ts';
import { Prisma } from './generated/client.ts';

const FOREIGN_KEY_VIOLATION = '23503';

/** A write referred to a row that was deleted meanwhile. */
export const isForeignKeyError = (error: unknown): boolean =>
  (error instanceof Prisma.PrismaClientKnownRequestError
    ? (error.meta?.driverAdapterError as { cause?: Wrapped } | undefined)?.cause?.originalCode
    : error instanceof pg.DatabaseError && error.code) === FOREIGN_KEY_VIOLATION;

/** For a `catch` on a write in the background: once its owner is deleted, there is nothing left to note. */
export function ignoreDeletedOwner(error: unknown): void {
  if (!isForeignKeyError(error)) throw error;
}

/** The system's, PostgreSQL's (connection failures, shutdown, start-up, too many clients) and Prisma's. */
const UNREACHABLE_CODE =
  /^(ECONNREFUSED|ECONNRESET|EPIPE|ETIMEDOUT|EHOSTUNREACH|ENOTFOUND|EAI_AGAIN|0800[0-7]|57P0[1-3]|53300|P100[128]|P1017|P2037)$/;
/** `pg` gives these no code. The last is how PostgreSQL refuses a connection while its disk is full. */
const UNREACHABLE_TEXT =
  /^Connection terminated|is not queryable$|^timeout exceeded when trying to connect|^could not write init file/;

function isUnreachable(error: unknown): boolean {
  if (typeof error !== 'object' || error === null) return false;
  const { code, originalCode, kind, message, cause, meta } = error as Wrapped;
  return (
    UNREACHABLE_CODE.test(String(originalCode ?? code)) ||
    UNREACHABLE_TEXT.test(String(message)) ||
    /^(DatabaseNotReachable|ConnectionClosed|SocketTimeout)$/.test(String(kind)) ||
    isUnreachable(meta?.driverAdapterError ?? cause)
  );
}

/** What to tell a caller if the database is down or its disk is full. Undefined for any other error. */
export function outageOf(error: unknown): BerthError | undefined {
  if (isDiskFull(error)) return storageFull();
  if (!isUnreachable(error)) return undefined;
  return unavailable(
    "Berth's database cannot be reached. Try again; a change may have been made all the same.",
    { retryAfterSeconds: 1 },
  );
}

/** For a `catch` on a worker: only a `BerthError` keeps its message across a link. */
export function rethrowOutage(error: unknown): never {
  throw outageOf(error) ?? error;
}
