import { commonScopes, scopesOfRole } from '@berth/contracts';
import type { Transaction } from '@berth/db';

/** A person's tokens shrink with their role. Undefined once they have left the tenant. */
export async function scopesInForce(
  client: Transaction,
  { scopes, personId, tenantId }: { scopes: string[]; personId: string | null; tenantId: string },
): Promise<string[] | undefined> {
  if (!personId) return scopes;
  const maker = await client.person.findUnique({
    where: { id: personId },
    select: { operator: true, memberships: { where: { tenantId, removedAt: null } } },
  });
  if (maker?.operator) return scopes;
  const member = maker?.memberships[0];
  return member && commonScopes(scopes, scopesOfRole(member));
}
