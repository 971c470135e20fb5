import { forbidden, type Role } from '@berth/contracts';
import type { Transaction } from '@berth/db';
import type { Principal } from '../../core/principal.ts';
import { lockTenant } from '../../core/tenant-lock.ts';

/**
 * Locks the tenant, and throws unless the person behind a request is still a member, with `role` if one is
 * given. Use it for changes that grant access, so that a request which began before a removal cannot undo it.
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
