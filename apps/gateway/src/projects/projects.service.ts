import { X509Certificate } from 'node:crypto';
import { Changes, type Cluster } from '@berth/cluster';
import {
  BerthError,
  type CreateProject,
  type EgressGrant,
  OUTDATED,
  type Page,
  type PageQuery,
  type Project,
  type Settings,
  Slug,
} from '@berth/contracts';
import type { Prisma, PrismaClient } from '@berth/db';
import { Injectable } from '@nestjs/common';
import { type Actor, type Principal, reachedTenants } from '../access/principal.ts';
import { requireWholeTenant } from '../access/route-rules.ts';
import { subject } from '../access/subjects.ts';
import { audit } from '../audit/audit-log.ts';
import { lockTenant } from '../tenants/tenant-lock.ts';
import { Given } from '../dependencies.ts';
import { pageFrom } from '../http/pages.ts';
import { newId } from '../ids.ts';

const WITH_TENANT = { tenant: { select: { id: true, slug: true } } } as const;
export type OwnedProject = Prisma.ProjectGetPayload<{ include: typeof WITH_TENANT }>;

export const presentProject = ({ id, slug, tenant, createdAt }: OwnedProject): Project => ({
  id,
  slug,
  tenant,
  created_at: createdAt.toISOString(),
});

/** Keeps only the certificates, so that a private key pasted along with them is never stored. */
function certificatesIn(pem: string): string {
  const blocks = pem.match(/-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g) ?? [pem];
  try {
    return blocks.map((block) => new X509Certificate(block).toString()).join('');
  } catch {
    throw new BerthError('invalid_request', 'ca: must be one or more certificates in PEM form.');
  }
}

@Injectable()
export class Projects {
  constructor(
    @Given('prisma') private readonly prisma: PrismaClient,
    @Given('cluster') private readonly cluster: Cluster,
    @Given('settings') private readonly settings: Settings,
    private readonly changes: Changes,
  ) {}

  create(by: Actor, tenantId: string, { slug }: CreateProject): Promise<Project> {
    requireWholeTenant(by);
    const most = this.settings.limits.projects;
    return this.prisma.$transaction(async (tx) => {
      await lockTenant(tx, tenantId);
      if (await tx.project.count({ where: { tenantId, slug } }))
        throw new BerthError('conflict', `There is already a project "${slug}". Pick another slug.`);
      if ((await tx.project.count({ where: { tenantId } })) >= most)
        throw new BerthError(
          'quota_exceeded',
          `A tenant may have ${most} projects (projects). Delete one first.`,
        );
      const project = await tx.project.create({
        data: { id: newId(), tenantId, slug, egressAllow: [] },
        include: WITH_TENANT,
      });
      await audit(tx, by, project, { action: 'project.create', target: `project:${slug}` });
      return presentProject(project);
    });
  }

  find(id: string): Promise<OwnedProject | null> {
    return this.prisma.project.findUnique({ where: { id }, include: WITH_TENANT });
  }

  async findBySlugs(tenant: string, slug: string): Promise<OwnedProject | null> {
    if (![tenant, slug].every((each) => Slug.safeParse(each).success)) return null;
    return this.prisma.project.findFirst({ where: { slug, tenant: { slug: tenant } }, include: WITH_TENANT });
  }

  async list(reader: Principal, query: PageQuery): Promise<Page<Project>> {
    const rows = await this.prisma.project.findMany({
      where: {
        tenantId: reachedTenants(reader),
        id: { equals: reader.projectId ?? undefined, gt: query.cursor },
      },
      include: WITH_TENANT,
      orderBy: { id: 'asc' },
      take: query.limit + 1,
    });
    return pageFrom(rows, query, ({ id }) => id, presentProject);
  }

  async grantEgress(by: Actor, project: OwnedProject, grant: EgressGrant): Promise<EgressGrant> {
    const { allow } = grant;
    const ca = grant.ca === null ? null : certificatesIn(grant.ca);
    await this.prisma.$transaction(async (tx) => {
      await tx.project.update({ where: { id: project.id }, data: { egressAllow: allow, egressCa: ca } });
      await audit(tx, by, project, {
        action: 'project.egress',
        target: `project:${project.slug}`,
        details: { allow, has_ca: ca !== null },
      });
    });
    await this.changes.announce(subject.project(project.id));
    // A sandbox reads its grant when it starts.
    await this.cluster.bus.publish(OUTDATED, { projectId: project.id });
    return { allow, ca };
  }
}
