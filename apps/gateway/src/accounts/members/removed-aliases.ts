/** A removed member could return under a new account, so a tenant remembers their addresses and identities. */
import type { Transaction } from '@berth/db';

export interface KnownAs {
  email: string;
  issuer: string;
  subject: string;
}

/** Mail for `ann+x@` reaches `ann@`. */
const addressesOf = (email: string) => (email ? [email, email.replace(/\+[^@]*@/, '@')] : []);

const aliasesOf = ({ email, issuer, subject }: KnownAs) => [`${issuer} ${subject}`, ...addressesOf(email)];

/** Records the person's aliases in each tenant that has removed them. Call it again when they gain an alias. */
export async function rememberRemoved(tx: Transaction, personId: string): Promise<void> {
  const { email, identity, memberships } = await tx.person.findUniqueOrThrow({
    where: { id: personId },
    include: { identity: true, memberships: { where: { removedAt: { not: null } } } },
  });
  const aliases = [...addressesOf(email), ...(identity ? aliasesOf(identity) : [])];
  const data = memberships.flatMap(({ tenantId }) => aliases.map((alias) => ({ tenantId, alias })));
  if (data.length > 0) await tx.removedAlias.createMany({ data, skipDuplicates: true });
}

export async function wasRemoved(client: Transaction, tenantId: string, person: KnownAs): Promise<boolean> {
  return (await client.removedAlias.count({ where: { tenantId, alias: { in: aliasesOf(person) } } })) > 0;
}
