import { Changes } from '@berth/cluster';
import {
  type ChangeMember,
  conflict,
  invalid,
  JoinRule,
  type Member,
  notFound,
  type Page,
  type PageQuery,
  type Role,
} from '@berth/contracts';
import { deleteVolumesOfGoneCallers, type Prisma, PrismaClient, type Transaction } from '@berth/db';
import { Injectable } from '@nestjs/common';
import { subject } from '../../core/access-changes.ts';
import { audit, inTenant } from '../../core/audit-log.ts';
import { DeletedFiles } from '../../core/deleted-files.ts';
import { pageFrom } from '../../core/pages.ts';
import { type Actor, type Origin } from '../../core/principal.ts';
import { lockTenant } from '../../core/tenant-lock.ts';
import { ruleThatAdmits } from './join-rule.ts';
import { rememberRemoved, wasRemoved } from './removed-aliases.ts';
import { lockAndRequireMember } from './tenant-access.ts';
import { removeFromPolicies } from '../../core/audiences.ts';
import { addMember } from '../access/add-member.ts';

const WITH_PERSON = { person: { select: { email: true, name: true } } } as const;

const present = (row: Prisma.MemberGetPayload<{ include: typeof WITH_PERSON }>): Member => ({
  id: row.personId,
  ...row.person,
  role: row.role,
  scopes: row.scopes,
  created_at: row.createdAt.toISOString(),
});

export function checkGivenScopes(role: Role, scopes: string[]): string[] {
  if (role === 'user' || scopes.length === 0) return [...new Set(scopes)];
  throw invalid(`scopes: only a user is given scopes. Those of ${role}s come with the role.`);
}

@Injectable()
export class Members {
  constructor(
    private readonly prisma: PrismaClient,
    private readonly changes: Changes,
    private readonly deletedFiles: DeletedFiles,
  ) {}

  async list(tenantId: string, query: PageQuery): Promise<Page<Member>> {
    const rows = await this.prisma.member.findMany({
      where: { tenantId, removedAt: null, personId: { gt: query.cursor } },
      include: WITH_PERSON,
      orderBy: { personId: 'asc' },
      take: query.limit + 1,
    });
    return pageFrom(rows, query, 'personId', present);
  }

  async change(by: Actor, tenantId: string, personId: string, change: ChangeMember): Promise<Member> {
    const row = await this.prisma.$transaction(async (tx) => {
      const member = await this.#lock(tx, by, tenantId, personId);
      const role = change.role ?? member.role;
      const scopes = checkGivenScopes(role, change.scopes ?? (role === 'user' ? member.scopes : []));
      if (role !== 'owner') await this.#endOwnership(tx, by, member);
      await audit(tx, by, inTenant(tenantId), {
        action: 'member.change',
        target: `person:${personId}`,
        details: { email: member.person.email, from: member.role, role, scopes },
      });
      const where = { tenantId_personId: { tenantId, personId } };
      return tx.member.update({ where, data: { role, scopes }, include: WITH_PERSON });
    });
    await this.changes.announce(subject.person(personId));
    return present(row);
  }

  /** Permanently removes their tokens, grants, groups and entries in policies. A new invitation restores none. */
  async remove(by: Actor, tenantId: string, personId: string): Promise<void> {
    await this.prisma.$transaction(async (tx) => {
      const member = await this.#lock(tx, by, tenantId, personId);
      await this.#endOwnership(tx, by, member);
      const now = new Date();
      await tx.member.updateMany({ where: { tenantId, personId }, data: { removedAt: now } });
      await rememberRemoved(tx, personId);
      const tokens = await tx.token.updateMany({
        where: { tenantId, personId, revokedAt: null },
        data: { revokedAt: now },
      });
      await tx.grant.deleteMany({ where: { tenantId, personId } });
      await tx.groupMember.deleteMany({ where: { personId, group: { tenantId } } });
      await tx.projectRole.deleteMany({ where: { personId, project: { tenantId } } });
      await removeFromPolicies(tx, tenantId, personId);
      await deleteVolumesOfGoneCallers(tx, tenantId);
      await audit(tx, by, inTenant(tenantId), {
        action: 'member.remove',
        target: `person:${personId}`,
        details: { email: member.person.email, role: member.role, tokens_revoked: tokens.count },
      });
    });
    await this.changes.announce(subject.person(personId));
    await this.changes.announce(subject.tenant(tenantId));
    await this.deletedFiles.announce();
  }

  /**
   * Adds a person whom the tenant's join rule admits, unless they were ever removed. Call it only when the
   * person asks for that tenant, so that a tenant cannot learn who works at a company by naming its domain.
   */
  async joinByRule(personId: string, tenantId: string, origin: Origin): Promise<boolean> {
    const joined = await this.prisma.$transaction(async (tx) => {
      const tenant = await tx.tenant.findUnique({ where: { id: tenantId } });
      const identity = await tx.identity.findUnique({ where: { personId }, include: { person: true } });
      const rule = tenant && identity && (await ruleThatAdmits(tx, tenant, identity));
      if (!rule) return false;
      // Without the lock, this could overwrite the role from an invitation accepted at the same moment.
      await lockTenant(tx, tenantId);
      if (await tx.member.count({ where: { tenantId, personId } })) return false;
      if (await wasRemoved(tx, tenantId, identity)) return false;
      await addMember(tx, identity.person, origin, {
        tenantId,
        role: rule.role,
        scopes: rule.scopes,
        through: 'join_rule',
      });
      return true;
    });
    if (joined) await this.changes.announce(subject.person(personId));
    return joined;
  }

  async joinRule(tenantId: string): Promise<JoinRule> {
    return JoinRule.parse((await this.prisma.tenant.findUniqueOrThrow({ where: { id: tenantId } })).joinRule);
  }

  async setJoinRule(by: Actor, tenantId: string, joinRule: JoinRule): Promise<JoinRule> {
    checkGivenScopes(joinRule.role, joinRule.scopes);
    await this.prisma.$transaction(async (tx) => {
      const { slug } = await tx.tenant.update({ where: { id: tenantId }, data: { joinRule } });
      await audit(tx, by, inTenant(tenantId), {
        action: 'tenant.join_rule',
        target: `tenant:${slug}`,
        details: joinRule,
      });
    });
    return joinRule;
  }

  /** One change of a tenant's members at a time, so that two owners cannot remove each other. */
  async #lock(tx: Transaction, by: Actor, tenantId: string, personId: string) {
    await lockAndRequireMember(tx, by, tenantId, 'owner');
    const member = await tx.member.findFirst({
      where: { tenantId, personId, removedAt: null },
      include: WITH_PERSON,
    });
    if (!member) throw notFound('This tenant has no such member.');
    return member;
  }

  /** Also deletes the owner's unused invitations, with which they could regain access. */
  async #endOwnership(
    tx: Transaction,
    by: Actor,
    member: { tenantId: string; personId: string; role: Role },
  ) {
    const { tenantId, personId, role } = member;
    if (role !== 'owner') return;
    if (!by.isOperator && (await tx.member.count({ where: { tenantId, role, removedAt: null } })) < 2)
      throw conflict("This is the tenant's only owner. Make someone else one first.");
    await tx.link.deleteMany({ where: { tenantId, createdBy: `person:${personId}` } });
  }
}
