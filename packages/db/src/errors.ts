import { Prisma } from './generated/client.ts';

const FOREIGN_KEY_VIOLATION = 'P2003';

/** A write named a row that has been deleted meanwhile. */
export const isParentGone = (error: unknown): boolean =>
  error instanceof Prisma.PrismaClientKnownRequestError && error.code === FOREIGN_KEY_VIOLATION;
