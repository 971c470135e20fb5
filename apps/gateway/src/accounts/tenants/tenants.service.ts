import { Changes } from '@berth/cluster';
import {
  BerthError,
  conflict,
  type CreatedTenant,
  type CreateTenant,
  forbidden,
  type NewTenant,
  type Page,
  type PageQuery,
  type Settings,
  type Tenant,
} from '@berth/contracts';
import { type Prisma, PrismaClient, type Transaction } from '@berth/db';
import { Inject, Injectable } from '@nestjs/common';
import { subject } from '../../core/access-changes.ts';
import { audit } from '../../core/audit-log.ts';
import { SETTINGS } from '../../core/dependencies.ts';
import { newId } from '../../core/ids.ts';
import { pageFrom } from '../../core/pages.ts';
import { type Actor, type Principal, reachedTenants, type SignedIn } from '../../core/principal.ts';
import { mintToken } from '../../core/token-text.ts';
import { addMember } from '../access/add-member.ts';

export const presentTenant = (row: Prisma.TenantGetPayload<object>): Tenant => ({
  id: row.id,
  slug: row.slug,
  suspended: row.suspendedAt !== null,
  runs_processes: row.runsProcesses,
  created_at: row.createdAt.toISOString(),
});

@Injectable()
export class Tenants {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly prisma: PrismaClient,
    private readonly changes: Changes,
  ) {}

  create(by: Actor, { slug }: CreateTenant): Promise<CreatedTenant> {
    const { token, hash } = mintToken();
    const first = { id: newId(), name: 'first token', hash, scopes: ['manage'], createdBy: by.actor };
    return this.prisma.$transaction(async (tx) => {
      const tenant = await this.#insert(tx, by, slug, { token_id: first.id });
      await tx.token.createMany({ data: { ...first, tenantId: tenant.id } });
      return { ...tenant, token };
    });
  }

  /** The person becomes its owner. */
  async createOwn(by: SignedIn, { slug }: CreateTenant): Promise<NewTenant> {
    const { signUpOpen, limits } = this.settings;
    if (!by.isOperator && (!signUpOpen || by.login.homeTenantId))
      throw forbidden('Only the operator creates tenants here.');
    const tenant = await this.prisma.$transaction(async (tx) => {
      await tx.$executeRaw`SELECT FROM people WHERE id = ${by.id} FOR NO KEY UPDATE`;
      const owned = await tx.member.count({ where: { personId: by.id, role: 'owner', removedAt: null } });
      if (!by.isOperator && owned >= limits.own_tenants)
        throw new BerthError(
          'quota_exceeded',
          `You may own ${limits.own_tenants} tenants (own_tenants). Ask the operator for another.`,
        );
      const made = await this.#insert(tx, by, slug);
      if (!by.isOperator) await tx.tenant.update({ where: { id: made.id }, data: { runsProcesses: false } });
      await addMember(tx, by.login.person, by.origin, {
        tenantId: made.id,
        role: 'owner',
        scopes: [],
        through: 'founding',
      });
      return made;
    });
    await this.changes.announce(subject.person(by.id));
    return tenant;
  }

  async exists(id: string): Promise<boolean> {
    return (await this.prisma.tenant.count({ where: { id } })) > 0;
  }

  async list(reader: Principal, query: PageQuery): Promise<Page<Tenant>> {
    const rows = await this.prisma.tenant.findMany({
      where: { id: reachedTenants(reader), slug: { gt: query.cursor } },
      orderBy: { slug: 'asc' },
      take: query.limit + 1,
    });
    return pageFrom(rows, query, 'slug', presentTenant);
  }

  async #insert(tx: Transaction, by: Actor, slug: string, details = {}): Promise<NewTenant> {
    const id = newId();
    const project = { id: newId(), slug: 'main' };
    const { count } = await tx.tenant.createMany({ data: { id, slug }, skipDuplicates: true });
    if (count === 0) throw conflict(`There is already a tenant "${slug}". Pick another slug.`);
    await tx.project.createMany({ data: { ...project, tenantId: id, egressAllow: [], listed: true } });
    const place = { ...project, tenantId: id };
    await audit(tx, by, place, { action: 'tenant.create', target: `tenant:${slug}`, details });
    return { id, slug, project };
  }
}
