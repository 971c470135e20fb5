import { conflict, type Role } from '@berth/contracts';
import type { Transaction } from '@berth/db';
import { audit, inTenant } from '../../core/audit-log.ts';
import { asAuthor, type Origin } from '../../core/principal.ts';

interface NewMember {
  tenantId: string;
  role: Role;
  scopes: string[];
  through: 'invitation' | 'join_rule' | 'founding' | 'setup';
}

/** With two accounts under one address, an owner could remove one and believe that the person had lost access. */
export async function refuseSecondAccount(
  tx: Transaction,
  tenantId: string,
  { id, email }: { id: string; email: string },
): Promise<void> {
  const where = { tenantId, removedAt: null, personId: { not: id }, person: { email } };
  if (email && (await tx.member.count({ where })) > 0)
    throw conflict(
      `${email} is a member already, under another account. Sign in as you did before. If you cannot, ask an owner to remove that member and invite you.`,
    );
}

/** The caller must announce `subject.person` after the transaction commits. */
export async function addMember(
  tx: Transaction,
  person: { id: string; email: string },
  origin: Origin,
  { tenantId, role, scopes, through }: NewMember,
): Promise<void> {
  await refuseSecondAccount(tx, tenantId, person);
  const key = { tenantId, personId: person.id };
  const access = { role, scopes, removedAt: null, createdAt: new Date() };
  await tx.member.upsert({
    where: { tenantId_personId: key },
    create: { ...key, ...access },
    update: access,
  });
  await audit(tx, asAuthor(person, origin), inTenant(tenantId), {
    action: 'member.join',
    target: `person:${person.id}`,
    details: { role, scopes, through },
  });
}
