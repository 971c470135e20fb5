import { Changes } from '@berth/cluster';
import {
  type ChangePerson,
  conflict,
  type ListedPerson,
  notFound,
  type Page,
  type PageQuery,
  type Person,
} from '@berth/contracts';
import { deleteVolumesOfGoneCallers, PrismaClient, type Transaction } from '@berth/db';
import { Injectable } from '@nestjs/common';
import { subject } from '../../core/access-changes.ts';
import { audit, auditPerson, INSTALLATION, placesOfPerson } from '../../core/audit-log.ts';
import { DeletedFiles } from '../../core/deleted-files.ts';
import { pageFrom } from '../../core/pages.ts';
import type { Actor } from '../../core/principal.ts';
import { presentPerson, WITH_IDENTITY } from '../access/present-person.ts';

@Injectable()
export class People {
  constructor(
    private readonly prisma: PrismaClient,
    private readonly changes: Changes,
    private readonly deletedFiles: DeletedFiles,
  ) {}

  async list(query: PageQuery): Promise<Page<ListedPerson>> {
    const rows = await this.prisma.person.findMany({
      where: { id: { gt: query.cursor } },
      include: WITH_IDENTITY,
      orderBy: { id: 'asc' },
      take: query.limit + 1,
    });
    const owners = { role: 'owner', removedAt: null } as const;
    const owned = await this.prisma.tenant.findMany({
      where: { members: { some: { ...owners, personId: { in: rows.map(({ id }) => id) } } } },
      select: { slug: true, members: { where: owners, select: { personId: true } } },
      orderBy: { slug: 'asc' },
    });
    return pageFrom(rows, query, 'id', (row) => ({
      ...presentPerson(row),
      only_owner_of: owned
        .filter(({ members }) => members.every(({ personId }) => personId === row.id))
        .map(({ slug }) => slug),
    }));
  }

  async change(by: Actor, id: string, { operator }: ChangePerson): Promise<Person> {
    const row = await this.prisma.$transaction(async (tx) => {
      const person = await this.#find(tx, id);
      if (operator && person.homeTenantId)
        throw conflict("A tenant's own provider vouches for this person, so they cannot be an operator.");
      if (operator) await tx.link.deleteMany({ where: { purpose: 'setup' } });
      else await this.#endOperatorRights(tx, person);
      const tenants = (await placesOfPerson(tx, id)).filter(({ tenantId }) => tenantId !== null);
      await audit(tx, by, [INSTALLATION, ...tenants], {
        action: 'person.change',
        target: `person:${id}`,
        details: { email: person.email, operator },
      });
      return tx.person.update({ where: { id }, data: { operator }, include: WITH_IDENTITY });
    });
    await this.changes.announce(subject.person(id));
    return presentPerson(row);
  }

  /** Also deletes their memberships, logins, tokens and volumes. */
  async delete(by: Actor, id: string): Promise<void> {
    await this.prisma.$transaction(async (tx) => {
      const person = await this.#find(tx, id);
      await this.#endOperatorRights(tx, person);
      await auditPerson(tx, by, id, 'person.delete', { email: person.email });
      await tx.link.deleteMany({ where: { createdBy: `person:${id}` } });
      await tx.person.delete({ where: { id } });
      await deleteVolumesOfGoneCallers(tx);
    });
    await this.changes.announce(subject.person(id));
    await this.deletedFiles.announce();
  }

  async #find(tx: Transaction, id: string) {
    const person = await tx.person.findUnique({ where: { id } });
    if (!person) throw notFound('There is no such person. GET /v1/people lists their ids.');
    return person;
  }

  /** Their links are withdrawn, and so are their tokens and grants for tenants of which they are no member. */
  async #endOperatorRights(
    tx: Transaction,
    { id, operator }: { id: string; operator: boolean },
  ): Promise<void> {
    if (!operator) return;
    // Locks every operator's row, so that two operators cannot remove each other at once.
    const { count } = await tx.person.updateMany({ where: { operator: true }, data: { operator: true } });
    if (count < 2) throw conflict('This is the only operator. Make someone else one first.');
    await tx.link.deleteMany({ where: { createdBy: `person:${id}` } });
    const outsideOwnTenants = {
      personId: id,
      tenant: { members: { none: { personId: id, removedAt: null } } },
    };
    await tx.token.updateMany({
      where: { ...outsideOwnTenants, revokedAt: null },
      data: { revokedAt: new Date() },
    });
    await tx.grant.deleteMany({ where: outsideOwnTenants });
  }
}
