import { Changes, type Cluster } from '@berth/cluster';
import { OUTDATED, PROCESSES_FORBIDDEN, type Reply, type Tenant } from '@berth/contracts';
import { FINISHED, PrismaClient } from '@berth/db';
import { Inject, Injectable } from '@nestjs/common';
import { presentTenant } from '../accounts/tenants/tenants.service.ts';
import { TaskRecords } from '../calls/tasks/task-records.ts';
import { subject } from '../core/access-changes.ts';
import { audit } from '../core/audit-log.ts';
import { CLUSTER } from '../core/dependencies.ts';
import type { Actor } from '../core/principal.ts';

const SUSPENDED: Reply = { failure: { code: 'cancelled', message: 'The tenant has been suspended.' } };

/** Suspends tenants and forbids their processes, and ends what they have running. */
@Injectable()
export class TenantRestrictions {
  constructor(
    private readonly prisma: PrismaClient,
    @Inject(CLUSTER) private readonly cluster: Cluster,
    private readonly tasks: TaskRecords,
    private readonly changes: Changes,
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
      // Newest first, so that cancelling a running task does not let a waiting one start.
      const unfinished = await this.prisma.task.findMany({
        where: { tenantId: id, status: { notIn: FINISHED } },
        select: { id: true, projectId: true },
        orderBy: { createdAt: 'desc' },
      });
      for (const task of unfinished) await this.tasks.store.stop(task, SUSPENDED);
      await retireSandboxes(this.cluster, tenant.projects);
    }
    return presentTenant(tenant);
  }

  /** The tenant's servers and volumes are kept either way. */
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
}

/** Call it after the commit. Sandboxes that miss the message end when idle. */
export async function retireSandboxes({ bus }: Cluster, projects: { id: string }[]): Promise<void> {
  await Promise.allSettled(projects.map(({ id }) => bus.publish(OUTDATED, { projectId: id })));
}
