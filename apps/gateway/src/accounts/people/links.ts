import { BerthError } from '@berth/contracts';
import type { Prisma, Transaction } from '@berth/db';
import { newId } from '../../core/ids.ts';
import { hashToken, mintToken } from '../../core/token-text.ts';

export type Link = Prisma.LinkGetPayload<{ include: { tenant: true } }>;

const REMEDIES = {
  setup: 'If there is no operator yet, restart Berth for a new one.',
  invitation: "Ask one of the tenant's owners for a new one.",
  reset: 'Ask the operator for a new one.',
  cli: 'Run `berth login` again.',
  provider: 'Sign in through the provider again.',
};
export type Purpose = keyof typeof REMEDIES;

export const linkExpired = (purpose: Purpose) =>
  new BerthError(
    'link_expired',
    `This link has been used or withdrawn, or has expired. ${REMEDIES[purpose]}`,
  );

export const unexpired = (purpose: Purpose) => ({ purpose, expiresAt: { gt: new Date() } });

interface NewLink {
  id?: string;
  purpose: Purpose;
  lifetimeMs: number;
  createdBy: string;
  tenantId?: string;
  personId?: string;
  payload?: Prisma.InputJsonObject;
}

/** In a URL the secret follows the `#`, so that no proxy or log sees it. */
export async function makeLink(
  client: Transaction,
  { id = newId(), lifetimeMs, payload = {}, ...rest }: NewLink,
): Promise<{ secret: string; link: Link }> {
  const { token: secret, hash } = mintToken();
  const expiresAt = new Date(Date.now() + lifetimeMs);
  return {
    secret,
    link: await client.link.create({
      data: { id, hash, payload, expiresAt, ...rest },
      include: { tenant: true },
    }),
  };
}

export async function findLink(client: Transaction, purpose: Purpose, secret: string): Promise<Link> {
  const link = await client.link.findUnique({
    where: { hash: hashToken(secret), ...unexpired(purpose) },
    include: { tenant: true },
  });
  if (link) return link;
  throw linkExpired(purpose);
}

/** Deletes the links. If two transactions race for a link, one of them throws. */
export async function useLinks(
  transaction: Transaction,
  purpose: Purpose,
  where: Prisma.LinkWhereInput,
): Promise<void> {
  const { count } = await transaction.link.deleteMany({ where: { ...where, purpose } });
  if (count === 0) throw linkExpired(purpose);
}
