import { X509Certificate } from 'node:crypto';
import {
  BerthError,
  type ChangeProject,
  conflict,
  type CreateProject,
  dataUrlOf,
  type EgressGrant,
  invalid,
  notFound,
  type Page,
  type PageQuery,
  type Project,
  publishableKeyOf,
  type Settings,
  Slug,
} from '@berth/contracts';
import { type Prisma, PrismaClient } from '@berth/db';
import { Inject, Injectable } from '@nestjs/common';
import { audit, type Change } from '../../core/audit-log.ts';
import { SETTINGS } from '../../core/dependencies.ts';
import { newId } from '../../core/ids.ts';
import { type OwnedProject, WITH_TENANT } from '../../core/owned-project.ts';
import { pageFrom } from '../../core/pages.ts';
import { type Actor, type Principal, reachedProjects } from '../../core/principal.ts';
import { lockTenant } from '../../core/tenant-lock.ts';
import { Revisions } from './revisions.ts';

/** Keeps only the certificates, so that a private key pasted along with them is never stored. */
function certificatesIn(pem: string): string {
  const blocks = pem.match(/-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g) ?? [pem];
  try {
    return blocks.map((block) => new X509Certificate(block).toString()).join('');
  } catch {
    throw invalid('ca: must be one or more certificates in PEM form.');
  }
}

@Injectable()
export class Projects {
  constructor(
    private readonly prisma: PrismaClient,
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly revisions: Revisions,
  ) {}

  present({ id, slug, tenant, agentsSealedOnly, createdAt }: OwnedProject): Project {
    return {
      id,
      slug,
      tenant,
      data_url: dataUrlOf(this.settings.publicUrl, id),
      publishable_key: publishableKeyOf(id),
      agents_sealed_only: agentsSealedOnly,
      created_at: createdAt.toISOString(),
    };
  }

  create(by: Actor, tenantId: string, { slug }: CreateProject): Promise<Project> {
    const most = this.settings.limits.projects;
    return this.prisma.$transaction(async (tx) => {
      await lockTenant(tx, tenantId);
      if (await tx.project.count({ where: { tenantId, slug } }))
        throw conflict(`There is already a project "${slug}". Pick another slug.`);
      if ((await tx.project.count({ where: { tenantId } })) >= most)
        throw new BerthError(
          'quota_exceeded',
          `A tenant may have ${most} projects (projects). Delete one first.`,
        );
      // Otherwise an agent could create a project to read the shared secrets that its own project withholds.
      const agentsSealedOnly = (await tx.project.count({ where: { tenantId, agentsSealedOnly: true } })) > 0;
      const project = await tx.project.create({
        data: { id: newId(), tenantId, slug, egressAllow: [], agentsSealedOnly },
        include: WITH_TENANT,
      });
      await audit(tx, by, project, { action: 'project.create', target: `project:${slug}` });
      return this.present(project);
    });
  }

  find(id: string): Promise<OwnedProject | null> {
    return this.prisma.project.findUnique({ where: { id }, include: WITH_TENANT });
  }

  async findBySlugs(tenant: string, slug: string): Promise<OwnedProject | null> {
    if (![tenant, slug].every((each) => Slug.safeParse(each).success)) return null;
    return this.prisma.project.findFirst({ where: { slug, tenant: { slug: tenant } }, include: WITH_TENANT });
  }

  /** By its id or slug. With neither, the only one that the reader reaches. */
  async choose(reader: Principal, given: string | undefined): Promise<OwnedProject> {
    const name = given === undefined || Slug.safeParse(given).success ? given : '';
    const [only, another] = await this.prisma.project.findMany({
      where: {
        AND: [reachedProjects(reader)],
        OR: name === undefined ? undefined : [{ id: name }, { slug: name }],
      },
      include: WITH_TENANT,
      take: 2,
    });
    if (!only) throw notFound('There is no such project. list_projects gives their ids.');
    if (another)
      throw invalid('project_id: is needed, since there are several. list_projects gives their ids.');
    return only;
  }

  async list(reader: Principal, query: PageQuery): Promise<Page<Project>> {
    const rows = await this.prisma.project.findMany({
      where: {
        AND: [reachedProjects(reader)],
        id: { gt: query.cursor },
      },
      include: WITH_TENANT,
      orderBy: { id: 'asc' },
      take: query.limit + 1,
    });
    return pageFrom(rows, query, 'id', (row) => this.present(row));
  }

  async grantEgress(by: Actor, project: OwnedProject, grant: EgressGrant): Promise<EgressGrant> {
    const { allow } = grant;
    const ca = grant.ca === null ? null : certificatesIn(grant.ca);
    const details = { allow, has_ca: ca !== null };
    await this.#revise(
      by,
      project,
      { egressAllow: allow, egressCa: ca },
      { action: 'project.egress', details },
    );
    return { allow, ca };
  }

  async change(by: Actor, project: OwnedProject, change: ChangeProject): Promise<Project> {
    const data = { agentsSealedOnly: change.agents_sealed_only };
    await this.#revise(by, project, data, { action: 'project.change', details: change });
    return this.present({ ...project, ...data });
  }

  async #revise(
    by: Actor,
    project: OwnedProject,
    data: Prisma.ProjectUpdateInput,
    event: Omit<Change, 'target'>,
  ): Promise<void> {
    await this.prisma.$transaction(async (tx) => {
      await tx.project.update({ where: { id: project.id }, data });
      await this.revisions.raise(tx, [project.id]);
      await audit(tx, by, project, { ...event, target: `project:${project.slug}` });
    });
    await this.revisions.announce([project.id]);
  }
}
