/** Finds the account that a provider's user may already have, and decides whether the two may be linked. */
import { BerthError, conflict } from '@berth/contracts';
import type { Prisma, Transaction } from '@berth/db';
import { INSTALLATION_PROVIDER } from '../access/member-rights.ts';
import type { ProviderAnswer } from './provider-flow.ts';

export const WITH_ACCESS = { identity: true, memberships: true } as const;
export type Account = Prisma.PersonGetPayload<{ include: typeof WITH_ACCESS }>;

export const isMemberOf = ({ memberships }: Account, tenantId: string | undefined) =>
  memberships.some((member) => member.tenantId === tenantId && !member.removedAt);

/**
 * An account with this address whose owner can still sign in to it. A tenant's own provider only finds
 * accounts in that tenant.
 */
export async function accountWithAddress(
  client: Transaction,
  { provider, email }: ProviderAnswer,
): Promise<Account | null> {
  const { tenantId } = provider;
  const within = tenantId ? { memberships: { some: { tenantId } } } : {};
  const withPassword = await client.person.findFirst({
    where: { signInName: email, ...within },
    include: WITH_ACCESS,
  });
  if (withPassword || !tenantId) return withPassword;
  const installation = await client.provider.findUnique({ where: { id: INSTALLATION_PROVIDER } });
  if (!installation) return null;
  const identity = { providerId: installation.id, issuer: installation.issuer };
  return await client.person.findFirst({ where: { email, identity, ...within }, include: WITH_ACCESS });
}

/**
 * A tenant can claim to be anyone at its own provider, so an account linked to it must have access to that
 * tenant only.
 */
export function obstacleToLinking(account: Account, { provider }: ProviderAnswer): BerthError | undefined {
  const { tenantId, name } = provider;
  const refuse = (cause: string) =>
    conflict(`${name} cannot be linked to the account of ${account.email}: ${cause}`);
  if (account.homeTenantId && account.homeTenantId !== tenantId)
    return refuse("a tenant's own provider is linked to it. Sign in as you did before.");
  const isElsewhere = account.memberships.some((member) => member.tenantId !== tenantId && !member.removedAt);
  if (tenantId && (account.operator || isElsewhere))
    return refuse(
      "it is a tenant's own provider, and the account opens more than that tenant. Sign in as you did before.",
    );
  return undefined;
}
