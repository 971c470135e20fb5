import { BerthError } from './errors.ts';
import type { Limits } from './limits.ts';

/** The most that one tenant may hold of a node's `total`. */
export const shareOf = (total: number, limits: Pick<Limits, 'tenant_share_percent'>) =>
  Math.max(1, Math.floor((total * limits.tenant_share_percent) / 100));

/** What is refused so has not begun, and may be sent again. */
export const overloaded = (detail: string, status?: number) =>
  new BerthError('overloaded', `${detail} Try again shortly.`, { retryAfterSeconds: 1, status });

export const overShare = (what: string) =>
  overloaded(`The tenant has its whole share of ${what} in use (tenant_share_percent).`, 429);
