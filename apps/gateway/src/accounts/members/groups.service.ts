import { Changes } from '@berth/cluster';
import {
  BerthError,
  type ChangeGroup,
  conflict,
  type CreateGroup,
  type Group,
  invalid,
  notFound,
  type Page,
} from '@berth/contracts';
import { PrismaClient, type Transaction } from '@berth/db';
import { Injectable } from '@nestjs/common';
import { subject } from '../../core/access-changes.ts';
import { audit, inTenant } from '../../core/audit-log.ts';
import { newId } from '../../core/ids.ts';
import { whole } from '../../core/pages.ts';
import type { Actor } from '../../core/principal.ts';
import { rightsOfMembers } from '../access/member-rights.ts';
import { lockAndRequireMember } from './tenant-access.ts';
import { audiencesIn, serversWithPolicies } from '../../core/audiences.ts';

/** Limited, because loading a login or a token reads all of the tenant's groups. */
const MOST_GROUPS = 1000;

export async function requireMembers(
  tx: Transaction,
  tenantId: string,
  field: string,
  ids: string[],
): Promise<void> {
  const members = await tx.member.findMany({ where: { tenantId, personId: { in: ids }, removedAt: null } });
  const known = new Set(members.map(({ personId }) => personId));
  const stranger = ids.find((id) => !known.has(id));
  if (stranger !== undefined) throw invalid(`${field}: no member has the id "${stranger}".`);
}

async function addPeople(tx: Transaction, groupId: string, ids: string[]): Promise<void> {
  await tx.groupMember.createMany({
    data: ids.map((personId) => ({ groupId, personId })),
    skipDuplicates: true,
  });
}

@Injectable()
export class Groups {
  constructor(
    private readonly prisma: PrismaClient,
    private readonly changes: Changes,
  ) {}

  async list(tenantId: string, id?: string): Promise<Page<Group>> {
    const rows = await this.prisma.group.findMany({
      where: { tenantId, id },
      include: { members: { orderBy: { personId: 'asc' } } },
      orderBy: { name: 'asc' },
    });
    const claims = (await rightsOfMembers(this.prisma, tenantId)).flatMap(({ person, claimed }) =>
      claimed.map((name) => ({ name, personId: person.id })),
    );
    const claimed = Map.groupBy(claims, ({ name }) => name);
    return whole(
      rows.map((row) => ({
        id: row.id,
        name: row.name,
        people: row.members.map(({ personId }) => personId),
        provider_groups: row.providerGroups,
        provider_people: claimed.get(row.name)?.map(({ personId }) => personId) ?? [],
      })),
    );
  }

  async create(by: Actor, tenantId: string, { name, people, provider_groups }: CreateGroup): Promise<Group> {
    const id = newId();
    await this.#edit(by, tenantId, async (tx) => {
      const others = await tx.group.findMany({ where: { tenantId }, select: { name: true } });
      const same = others.find((other) => other.name.toLowerCase() === name.toLowerCase());
      if (same) throw conflict(`There is already a group "${same.name}".`);
      if (others.length >= MOST_GROUPS)
        throw new BerthError('quota_exceeded', `A tenant may have ${MOST_GROUPS} groups. Delete one first.`);
      await requireMembers(tx, tenantId, 'people', people);
      await tx.group.create({ data: { id, tenantId, name, providerGroups: provider_groups } });
      await addPeople(tx, id, people);
      await audit(tx, by, inTenant(tenantId), {
        action: 'group.create',
        target: `group:${id}`,
        details: { name, people, provider_groups },
      });
    });
    return await this.#get(tenantId, id);
  }

  async change(by: Actor, tenantId: string, id: string, change: ChangeGroup): Promise<Group> {
    await this.#edit(by, tenantId, async (tx) => {
      const { name } = await this.#find(tx, tenantId, id);
      await requireMembers(tx, tenantId, 'add', change.add);
      await addPeople(tx, id, change.add);
      await tx.groupMember.deleteMany({ where: { groupId: id, personId: { in: change.remove } } });
      await tx.group.update({ where: { id }, data: { providerGroups: change.provider_groups } });
      await audit(tx, by, inTenant(tenantId), {
        action: 'group.change',
        target: `group:${id}`,
        details: { name, ...change },
      });
    });
    return await this.#get(tenantId, id);
  }

  /** Refused while a policy names the group: a later group with the same name would inherit that access. */
  delete(by: Actor, tenantId: string, id: string): Promise<void> {
    return this.#edit(by, tenantId, async (tx) => {
      const { name } = await this.#find(tx, tenantId, id);
      const naming = (await serversWithPolicies(tx, tenantId)).filter(({ policy }) =>
        audiencesIn(policy).some(([, { groups }]) => groups?.includes(name)),
      );
      if (naming.length > 0) {
        const servers = naming.map(({ project, slug }) => `${project.slug}/${slug}`).join(', ');
        throw conflict(`Take "${name}" out of the policies of these servers first: ${servers}.`);
      }
      await tx.group.delete({ where: { id } });
      await audit(tx, by, inTenant(tenantId), {
        action: 'group.delete',
        target: `group:${id}`,
        details: { name },
      });
    });
  }

  async #edit(by: Actor, tenantId: string, work: (tx: Transaction) => Promise<void>): Promise<void> {
    await this.prisma.$transaction(async (tx) => {
      await lockAndRequireMember(tx, by, tenantId, 'owner');
      await work(tx);
    });
    await this.changes.announce(subject.tenant(tenantId));
  }

  async #find(tx: Transaction, tenantId: string, id: string) {
    const group = await tx.group.findFirst({ where: { tenantId, id } });
    if (!group) throw notFound('This tenant has no group with that id.');
    return group;
  }

  async #get(tenantId: string, id: string): Promise<Group> {
    const [group] = (await this.list(tenantId, id)).data;
    if (!group) throw notFound('The group has been deleted meanwhile.');
    return group;
  }
}
