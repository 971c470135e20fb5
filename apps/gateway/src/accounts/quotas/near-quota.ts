import { emitEvent, type Transaction } from '@berth/db';

export const nearPoint = (limit: number) => Math.max(1, Math.ceil(limit * 0.8));

/** At most once a day for each quota, and again if the quota is changed. */
export async function warnIfNear(
  client: Transaction,
  tenantId: string,
  quota: string,
  used: number,
  limit: number,
): Promise<void> {
  if (used < nearPoint(limit)) return;
  const today = new Date().toISOString().slice(0, 10);
  await emitEvent(client, { tenantId }, 'quota.near', { quota, used, limit }, `${quota} ${limit} ${today}`);
}
