import type { Quotas } from '@berth/contracts';
import type { Transaction } from '@berth/db';

/**
 * Locks the tenant until the transaction ends, so that concurrent changes cannot together exceed a limit or
 * remove the last owner.
 */
export async function lockTenant(tx: Transaction, id: string): Promise<Quotas> {
  const [row] = await tx.$queryRaw<
    { quotas: Quotas }[]
  >`SELECT quotas FROM tenants WHERE id = ${id} FOR NO KEY UPDATE`;
  return row?.quotas ?? {};
}
