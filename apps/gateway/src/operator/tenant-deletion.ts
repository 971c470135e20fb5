import { Changes, type Cluster } from '@berth/cluster';
import { conflict } from '@berth/contracts';
import { ProjectData } from '@berth/data';
import { PrismaClient, type Transaction } from '@berth/db';
import type { Telemetry } from '@berth/telemetry';
import { Inject, Injectable } from '@nestjs/common';
import { subject } from '../core/access-changes.ts';
import { audit, INSTALLATION } from '../core/audit-log.ts';
import { deleteBulk } from '../core/batched-deletes.ts';
import { DeletedFiles } from '../core/deleted-files.ts';
import { CLUSTER, TELEMETRY } from '../core/dependencies.ts';
import type { OwnedProject } from '../core/owned-project.ts';
import { requirePermission, requireWholeTenant } from '../core/permission-checks.ts';
import type { Actor } from '../core/principal.ts';
import { lockTenant } from '../core/tenant-lock.ts';
import { retireSandboxes } from './tenant-restrictions.ts';

/** A tenant may have years of audit entries. */
const LONG = { timeout: 600_000 };

@Injectable()
export class TenantDeletion {
  constructor(
    private readonly prisma: PrismaClient,
    @Inject(CLUSTER) private readonly cluster: Cluster,
    @Inject(TELEMETRY) private readonly telemetry: Telemetry,
    private readonly tables: ProjectData,
    private readonly changes: Changes,
    private readonly deletedFiles: DeletedFiles,
  ) {}

  /**
   * Also deletes the accounts that belong to no other tenant. Only one entry in the installation's audit log
   * remains.
   */
  async deleteTenant(by: Actor, id: string): Promise<void> {
    const owned = await this.prisma.project.findMany({ where: { tenantId: id }, select: { id: true } });
    for (const project of owned) await deleteBulk(this.prisma, project.id);
    const { projects, members } = await this.prisma.$transaction(async (tx) => {
      const tenant = await tx.tenant.findUniqueOrThrow({
        where: { id },
        include: { projects: { select: { id: true } } },
      });
      const memberships = { some: { tenantId: id }, none: { tenantId: { not: id }, removedAt: null } };
      const where = { operator: false, OR: [{ memberships }, { homeTenantId: id }] };
      const people = await tx.person.findMany({ where, select: { id: true } });
      await tx.person.deleteMany({ where });
      await tx.tenant.delete({ where: { id } });
      await audit(tx, by, INSTALLATION, {
        action: 'tenant.delete',
        target: `tenant:${tenant.slug}`,
        details: { tenant_id: id, accounts_deleted: people.length },
      });
      return { projects: tenant.projects, members: people };
    }, LONG);
    await this.changes.announce(subject.tenant(id));
    await Promise.all(members.map((person) => this.changes.announce(subject.person(person.id))));
    await retireSandboxes(this.cluster, projects);
    await this.#dropRemains();
  }

  async deleteProject(by: Actor, project: OwnedProject): Promise<void> {
    const { id, tenantId, slug } = project;
    requireWholeTenant(by);
    requirePermission(by, 'manage', { tenantId });
    const requireAnother = async (client: Transaction) => {
      if ((await client.project.count({ where: { tenantId, id: { not: id } } })) === 0)
        throw conflict("This is the tenant's only project. Create another first.");
    };
    await requireAnother(this.prisma);
    await deleteBulk(this.prisma, id);
    await this.prisma.$transaction(async (tx) => {
      await lockTenant(tx, tenantId);
      await requireAnother(tx);
      await tx.project.deleteMany({ where: { id } });
      await audit(tx, by, project, { action: 'project.delete', target: `project:${slug}` });
    }, LONG);
    await this.changes.announce(subject.project(id));
    await retireSandboxes(this.cluster, [project]);
    await this.#dropRemains();
  }

  /** Failures are ignored: the deletion has committed, and pruning tries again. */
  async #dropRemains(): Promise<void> {
    await Promise.allSettled([
      this.telemetry.traces.dropOrphans(),
      this.tables.dropOrphans(),
      this.deletedFiles.announce(),
    ]);
  }
}
