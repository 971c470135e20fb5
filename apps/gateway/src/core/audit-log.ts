import type { Prisma, Transaction } from '@berth/db';
import type { Author, Origin } from './principal.ts';

export type ProjectOrTenant = { id: string; tenantId: string } | { id?: never; tenantId: string };
/** A project, a whole tenant, or with a null tenant the whole installation. */
export type Place = ProjectOrTenant | { id?: never; tenantId: string | null };

export const inTenant = (tenantId: string | null): Place => ({ tenantId });
export const INSTALLATION = inTenant(null);

export interface Change {
  action: `${string}.${string}`;
  target: `${string}:${string}`;
  details?: Prisma.InputJsonObject;
  count?: number;
}

/** Takes the transaction of the change, so that the change and its entry commit together. */
export async function audit(
  transaction: Transaction,
  { actor, name, origin }: Omit<Author, 'origin'> & { origin: Partial<Origin> },
  where: Place | Place[],
  { details = {}, ...change }: Change,
): Promise<void> {
  await transaction.auditEntry.createMany({
    data: [where].flat().map(({ id, tenantId }) => ({
      ...change,
      ...origin,
      details,
      tenantId,
      projectId: id,
      actor,
      actorName: name,
    })),
  });
}

/** A change to an account is audited in every tenant that the account belongs to. */
export async function placesOfPerson(client: Transaction, personId: string): Promise<Place[]> {
  const person = await client.person.findUnique({
    where: { id: personId },
    select: { operator: true, memberships: { where: { removedAt: null }, select: { tenantId: true } } },
  });
  const tenants = person?.memberships ?? [];
  return tenants.length === 0 || person?.operator ? [INSTALLATION, ...tenants] : tenants;
}

export async function auditPerson(
  transaction: Transaction,
  by: Author,
  personId: string,
  action: Change['action'],
  details?: Change['details'],
): Promise<void> {
  await audit(transaction, by, await placesOfPerson(transaction, personId), {
    action,
    target: `person:${personId}`,
    details,
  });
}
