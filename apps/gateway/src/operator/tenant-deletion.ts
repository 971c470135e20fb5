import { Changes, type Cluster } from '@berth/cluster';
import { conflict, OUTDATED, PROCESSES_FORBIDDEN, type Reply, type Tenant } from '@berth/contracts';
import type { ProjectData } from '@berth/data';
import { FINISHED, type PrismaClient, type Transaction } from '@berth/db';
import type { Telemetry } from '@berth/telemetry';
import { Inject, Injectable } from '@nestjs/common';
import { presentTenant } from '../accounts/tenants/tenants.service.ts';
import { TaskRecords } from '../calls/tasks/task-records.ts';
import { subject } from '../core/access-changes.ts';
import { audit, INSTALLATION } from '../core/audit-log.ts';
import { deleteBulk } from '../core/batched-deletes.ts';
import { DeletedFiles } from '../core/deleted-files.ts';
import { CLUSTER, PRISMA, PROJECT_DATA, TELEMETRY } from '../core/dependencies.ts';
import type { OwnedProject } from '../core/owned-project.ts';
import { requirePermission, requireWholeTenant } from '../core/permission-checks.ts';
import type { Actor } from '../core/principal.ts';
import { lockTenant } from '../core/tenant-lock.ts';

/** A tenant may have years of audit entries. */
const LONG = { timeout: 600_000 };
const SUSPENDED: Reply = { failure: { code: 'cancelled', message: 'The tenant has been suspended.' } };

/** Restricts, suspends and deletes tenants and projects, and ends what they have running. */
@Injectable()
export class TenantDeletion {
  constructor(
    @Inject(PRISMA) private readonly prisma: PrismaClient,
    @Inject(CLUSTER) private readonly cluster: Cluster,
    @Inject(TELEMETRY) private readonly telemetry: Telemetry,
    @Inject(PROJECT_DATA) private readonly tables: ProjectData,
    private readonly tasks: TaskRecords,
    private readonly changes: Changes,
    private readonly deletedFiles: DeletedFiles,
  ) {}

  /** Its tasks are cancelled, and can be retried once the suspension is lifted. */
  async setSuspended(by: Actor, id: string, suspended: boolean): Promise<Tenant> {
    const tenant = await this.prisma.$transaction(async (tx) => {
      const row = await tx.tenant.update({
        where: { id },
        data: { suspendedAt: suspended ? new Date() : null },
        include: { projects: { select: { id: true } } },
      });
      const action = suspended ? 'tenant.suspend' : 'tenant.resume';
      await audit(tx, by, { tenantId: id }, { action, target: `tenant:${row.slug}` });
      return row;
    });
    await this.changes.announce(subject.tenant(id));
    if (suspended) {
      // The newest first, so that none is started in the place of one that has just been stopped.
      const unfinished = await this.prisma.task.findMany({
        where: { tenantId: id, status: { notIn: FINISHED } },
        select: { id: true, projectId: true },
        orderBy: { createdAt: 'desc' },
      });
      for (const task of unfinished) await this.tasks.store.stop(task, SUSPENDED);
      await this.#retireSandboxes(tenant.projects);
    }
    return presentTenant(tenant);
  }

  /** Its servers and volumes stay either way. */
  async allowProcesses(by: Actor, id: string, allowed: boolean): Promise<Tenant> {
    const tenant = await this.prisma.$transaction(async (tx) => {
      const row = await tx.tenant.update({ where: { id }, data: { runsProcesses: allowed } });
      const action = allowed ? 'tenant.allow_processes' : 'tenant.deny_processes';
      await audit(tx, by, { tenantId: id }, { action, target: `tenant:${row.slug}` });
      return row;
    });
    // Workers that miss it notice within seconds.
    if (!allowed) await this.cluster.bus.publish(PROCESSES_FORBIDDEN, null).catch(() => {});
    return presentTenant(tenant);
  }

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
    await this.#retireSandboxes(projects);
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
    await this.#retireSandboxes([project]);
    await this.#dropRemains();
  }

  /** The deletion is committed, and pruning tries again what fails here. */
  async #dropRemains(): Promise<void> {
    await Promise.allSettled([
      this.telemetry.traces.dropOrphans(),
      this.tables.dropOrphans(),
      this.deletedFiles.announce(),
    ]);
  }

  /** The change is committed, and sandboxes that miss this end when idle. */
  async #retireSandboxes(projects: { id: string }[]): Promise<void> {
    await Promise.allSettled(projects.map(({ id }) => this.cluster.bus.publish(OUTDATED, { projectId: id })));
  }
}
