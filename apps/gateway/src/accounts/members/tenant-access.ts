import { forbidden, type Role } from '@berth/contracts';
import type { Transaction } from '@berth/db';
import type { Principal } from '../../core/principal.ts';
import { lockTenant } from '../../core/tenant-lock.ts';

/**
 * Locks the tenant, and throws unless the person behind a request still belongs to it, in `role` if one is
 * given. For changes that hand out access: one that was let in before a removal must not be a way back after it.
 */
export async function lockAndRequireMember(
  tx: Transaction,
  { tokenAncestry: { personId } }: Principal,
  tenantId: string,
  role?: Role,
): Promise<void> {
  await lockTenant(tx, tenantId);
  if (!personId) return;
  const memberships = { some: { tenantId, role, removedAt: null } };
  if (await tx.person.count({ where: { id: personId, OR: [{ operator: true }, { memberships }] } })) return;
  throw forbidden('You lost your role in this tenant while the request was under way.');
}
