import { JoinRule } from '@berth/contracts';
import type { Prisma, Transaction } from '@berth/db';

export const INSTALLATION_PROVIDER = 'installation';

export interface ProviderClaims {
  providerId: string;
  issuer: string;
  domain: string | null;
  groups: string[];
}

/** Keycloak sends paths. `support` means `/support`, and never `/other/support`, which is another group. */
export const isInGroup = (groups: string[], wanted: string) =>
  groups.includes(wanted) || groups.includes(`/${wanted}`);

/**
 * Undefined unless the tenant's rule lets the person in. A tenant that has a provider believes only that
 * one, and nobody believes one that has since been replaced or removed.
 */
export async function scopesOnJoining(
  client: Transaction,
  tenant: Prisma.TenantGetPayload<object>,
  { providerId, issuer, domain, groups }: ProviderClaims,
): Promise<string[] | undefined> {
  const believed =
    (await client.provider.findUnique({ where: { id: tenant.id } })) ??
    (await client.provider.findUnique({ where: { id: INSTALLATION_PROVIDER } }));
  if (tenant.suspendedAt || believed?.id !== providerId || believed.issuer !== issuer) return undefined;
  const rule = JoinRule.parse(tenant.joinRule);
  const matches =
    (domain && rule.domains.includes(domain)) || rule.groups.some((group) => isInGroup(groups, group));
  return matches ? rule.scopes : undefined;
}
