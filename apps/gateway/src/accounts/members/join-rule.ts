import { JoinRule } from '@berth/contracts';
import type { Prisma, Transaction } from '@berth/db';
import { isFrom, isInGroup, providerOf } from '../access/member-rights.ts';

export interface ProviderClaims {
  providerId: string;
  issuer: string;
  domain: string | null;
  groups: string[];
}

export async function ruleThatAdmits(
  client: Transaction,
  tenant: Prisma.TenantGetPayload<object>,
  { providerId, issuer, domain, groups }: ProviderClaims,
): Promise<JoinRule | undefined> {
  const believed = await providerOf(client, tenant.id);
  if (tenant.suspendedAt || !isFrom(believed, { providerId, issuer })) return undefined;
  const rule = JoinRule.parse(tenant.joinRule);
  const matches =
    (domain && rule.domains.includes(domain)) || rule.groups.some((group) => isInGroup(groups, group));
  return matches ? rule : undefined;
}
