import type { Quotas } from '@berth/contracts';
import type { Prisma } from '@berth/db';

/** Until the transaction ends, so that changes which race cannot together pass a limit or leave nothing. */
export async function lockTenant(tx: Prisma.TransactionClient, id: string): Promise<Quotas> {
  const [row] = await tx.$queryRaw<
    { quotas: Quotas }[]
  >`SELECT quotas FROM tenants WHERE id = ${id} FOR NO KEY UPDATE`;
  return row?.quotas ?? {};
}
