import { Changes } from '@berth/cluster';
import {
  BerthError,
  conflict,
  type CreatedInvitation,
  forbidden,
  type Invitation,
  Invite,
  type NewAccount,
  notFound,
  type Page,
  type PageQuery,
  type Settings,
} from '@berth/contracts';
import { PrismaClient, type Transaction } from '@berth/db';
import { Inject, Injectable } from '@nestjs/common';
import { subject } from '../../core/access-changes.ts';
import { audit, inTenant } from '../../core/audit-log.ts';
import { SETTINGS } from '../../core/dependencies.ts';
import { pageFrom } from '../../core/pages.ts';
import { suspended } from '../../core/permission-checks.ts';
import type { Actor, Origin, SignedIn } from '../../core/principal.ts';
import { Refusals } from '../../core/refusals.ts';
import { lockTenant } from '../../core/tenant-lock.ts';
import { prepareAccount } from '../people/accounts.service.ts';
import { findLink, type Link, unexpired, makeLink, useLinks } from '../people/links.ts';
import type { VerifiedPerson } from '../people/logins.service.ts';
import { checkGivenScopes } from './members.service.ts';
import { lockAndRequireMember } from './tenant-access.ts';
import { addMember } from '../access/add-member.ts';

const present = ({ id, tenant, payload, expiresAt }: Link): Invitation => ({
  id,
  tenant: { id: tenant?.id ?? '', slug: tenant?.slug ?? '' },
  ...Invite.parse(payload),
  expires_at: expiresAt.toISOString(),
});

/** The caller must announce `subject.person` after the transaction commits. */
export async function useInvitation(
  tx: Transaction,
  { id, tenant, role, scopes, email }: Invitation,
  person: VerifiedPerson['person'],
  origin: Origin,
): Promise<void> {
  const tenantId = tenant.id;
  if (email && email !== person.email)
    throw forbidden(`This invitation is for ${email}, not for ${person.email}.`);
  // The lock makes a concurrent linking of this account to a tenant's provider see the new membership.
  const [row] = await tx.$queryRaw<{ home: string | null }[]>`
    SELECT home_tenant_id AS home FROM people WHERE id = ${person.id} FOR SHARE`;
  if ((row?.home ?? tenantId) !== tenantId) {
    throw forbidden(
      "Another tenant's provider signs in to this account, so it can belong to that tenant only. Unlink the provider on your account page, or sign out and open the link again.",
    );
  }
  await lockTenant(tx, tenantId);
  if (await tx.member.count({ where: { tenantId, personId: person.id, removedAt: null } }))
    throw conflict(`You are already a member of ${tenant.slug}. An owner can change your role.`);
  await useLinks(tx, 'invitation', { id });
  await addMember(tx, person, origin, { tenantId, role, scopes, through: 'invitation' });
}

@Injectable()
export class Invitations {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly prisma: PrismaClient,
    private readonly changes: Changes,
    private readonly refusals: Refusals,
  ) {}

  create(by: Actor, tenantId: string, { role, scopes, email }: Invite): Promise<CreatedInvitation> {
    const { publicUrl, limits } = this.settings;
    const payload = { role, scopes: checkGivenScopes(role, scopes), email };
    return this.prisma.$transaction(async (tx) => {
      await lockAndRequireMember(tx, by, tenantId, 'owner');
      const { secret, link } = await makeLink(tx, {
        purpose: 'invitation',
        lifetimeMs: limits.invitation_ms,
        createdBy: by.actor,
        tenantId,
        payload,
      });
      await audit(tx, by, inTenant(tenantId), {
        action: 'invitation.create',
        target: `invitation:${link.id}`,
        details: payload,
      });
      return { ...present(link), url: `${publicUrl}/console/join#${secret}` };
    });
  }

  async list(tenantId: string, query: PageQuery): Promise<Page<Invitation>> {
    const rows = await this.prisma.link.findMany({
      where: { tenantId, ...unexpired('invitation'), id: { lt: query.cursor } },
      include: { tenant: true },
      orderBy: { id: 'desc' },
      take: query.limit + 1,
    });
    return pageFrom(rows, query, 'id', present);
  }

  async withdraw(by: Actor, tenantId: string, id: string): Promise<void> {
    await this.prisma.$transaction(async (tx) => {
      const { count } = await tx.link.deleteMany({ where: { id, tenantId, purpose: 'invitation' } });
      if (count === 0) throw notFound('There is no such invitation, or it has been used.');
      await audit(tx, by, inTenant(tenantId), { action: 'invitation.withdraw', target: `invitation:${id}` });
    });
  }

  async find(secret: string): Promise<Invitation> {
    const link = await findLink(this.prisma, 'invitation', secret);
    if (link.tenant?.suspendedAt) throw suspended();
    return present(link);
  }

  async accept(by: SignedIn, secret: string): Promise<void> {
    const invitation = await this.find(secret);
    await this.prisma
      .$transaction((tx) => useInvitation(tx, invitation, by.login.person, by.origin))
      .catch(this.#audited(invitation, by.origin, by));
    await this.changes.announce(subject.person(by.id));
  }

  async acceptWithNewAccount(secret: string, account: NewAccount, origin: Origin): Promise<VerifiedPerson> {
    const invitation = await this.find(secret);
    const create = await prepareAccount(account);
    return this.prisma
      .$transaction(async (tx): Promise<VerifiedPerson> => {
        const person = await create(tx, origin);
        await useInvitation(tx, invitation, person, origin);
        return { person, method: 'link' };
      })
      .catch(this.#audited(invitation, origin));
  }

  /** The route is public and names no tenant, so its guard cannot write a refusal to the tenant's audit log. */
  #audited({ id, tenant }: Invitation, origin: Origin, principal?: SignedIn) {
    return (error: unknown): never => {
      if (error instanceof BerthError && error.status === 403) {
        const place = { tenantId: tenant.id };
        this.refusals.record({ place, principal, origin, target: `invitation:${id}`, reason: error.code });
      }
      throw error;
    };
  }
}
