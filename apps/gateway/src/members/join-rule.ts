import { JoinRule } from '@berth/contracts';
import type { Prisma } from '@berth/db';

export const INSTALLATION_PROVIDER = 'installation';

export const WITH_PROVIDER = { provider: { select: { id: true } } } as const;
export type JoinableTenant = Prisma.TenantGetPayload<{ include: typeof WITH_PROVIDER }>;

export interface Vouched {
  providerId: string;
  domain: string | null;
  groups: string[];
}

/** A tenant that has a provider believes only that one. Undefined unless its rule lets the person in. */
export function scopesOnJoining(
  tenant: JoinableTenant,
  { providerId, domain, groups }: Vouched,
): string[] | undefined {
  if (tenant.suspendedAt || providerId !== (tenant.provider?.id ?? INSTALLATION_PROVIDER)) return undefined;
  const rule = JoinRule.parse(tenant.joinRule);
  const matches =
    (domain && rule.domains.includes(domain)) || rule.groups.some((group) => groups.includes(group));
  return matches ? rule.scopes : undefined;
}
