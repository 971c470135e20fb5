import { Changes } from '@berth/cluster';
import {
  BerthError,
  formatBytes,
  type Limits,
  type Quotas,
  type QuotaUsage,
  type Settings,
} from '@berth/contracts';
import { keptBytes, PrismaClient, storageOf, type StorageUsage, type Transaction } from '@berth/db';
import type { Telemetry } from '@berth/telemetry';
import { Inject, Injectable } from '@nestjs/common';
import { subject } from '../../core/access-changes.ts';
import { audit, inTenant } from '../../core/audit-log.ts';
import { SETTINGS, TELEMETRY } from '../../core/dependencies.ts';
import type { Actor } from '../../core/principal.ts';
import { lockTenant } from '../../core/tenant-lock.ts';
import { TraceBudget } from './trace-budget.ts';
import { warnIfNear } from './near-quota.ts';

const over = (what: string, remedy: string) =>
  new BerthError(
    'quota_exceeded',
    `This would pass the tenant's quota of ${what}. ${remedy}, or ask the operator for more.`,
  );

const COUNTS: Record<'servers' | 'functions', (client: Transaction, tenantId: string) => Promise<number>> = {
  servers: (client, tenantId) => client.server.count({ where: { project: { tenantId } } }),
  functions: (client, tenantId) => client.hostedFunction.count({ where: { project: { tenantId } } }),
};

/** What a deploy needs of the quotas. The rates are the deploy's own `rate_limit` settings. */
interface Demand {
  adds: keyof typeof COUNTS | undefined;
  /** The server that gets a version. */
  serverId?: string;
  perMinute: number | undefined;
  perDay?: number;
}

async function usageOf(client: Transaction, tenantId: string, limits: Limits): Promise<StorageUsage> {
  const usage = await storageOf((statement) => client.$queryRaw(statement), [tenantId], limits);
  return usage.get(tenantId) ?? { versions: 0, volumes: 0, tasks: 0, traces: 0, most: limits.storage_bytes };
}

/** Records a change of zero bytes, so that `TraceBudget` checks the tenant's traces against its new quota. */
const noteChange = (client: Transaction, tenantId: string) =>
  client.$executeRaw`INSERT INTO storage_changes (project_id) SELECT id FROM projects WHERE tenant_id = ${tenantId} LIMIT 1`;

/**
 * Locks the tenant for a deploy. Call the returned function after writing the version: it throws if a quota
 * is exceeded.
 */
export async function lockQuotas(tx: Transaction, tenantId: string, limits: Limits) {
  const quotas = await lockTenant(tx, tenantId);
  const { calls_per_minute, calls_per_day } = quotas;
  return async ({ adds, serverId, perMinute = 0, perDay = 0 }: Demand): Promise<void> => {
    if (perMinute > (calls_per_minute ?? Infinity))
      throw over(`${calls_per_minute} calls a minute (calls_per_minute)`, 'Lower rate_limit');
    if (perDay > (calls_per_day ?? Infinity))
      throw over(`${calls_per_day} calls a day (calls_per_day)`, 'Lower rate_limit');
    const most = adds && quotas[adds];
    if (adds && most !== undefined) {
      const count = await COUNTS[adds](tx, tenantId);
      if (count > most) throw over(`${most} ${adds} (${adds})`, 'Delete one');
      await warnIfNear(tx, tenantId, adds, count, most);
    }
    if (serverId && (await tx.version.count({ where: { serverId } })) > limits.versions)
      throw new BerthError(
        'quota_exceeded',
        `A server may have ${limits.versions} versions (versions). Delete old ones, with \`berth versions <slug> --delete <number>\`.`,
      );
    const usage = await usageOf(tx, tenantId, limits);
    if (keptBytes(usage) > usage.most)
      throw over(
        `${formatBytes(usage.most)} (storage_bytes)`,
        `Versions would take ${formatBytes(usage.versions)}, volumes take ${formatBytes(usage.volumes)} and tasks take ${formatBytes(usage.tasks)}. Delete old versions, a server or a function, wait for finished tasks to expire`,
      );
    await noteChange(tx, tenantId);
  };
}

@Injectable()
export class TenantQuotas {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    @Inject(TELEMETRY) private readonly telemetry: Telemetry,
    private readonly prisma: PrismaClient,
    private readonly changes: Changes,
    private readonly traceBudget: TraceBudget,
  ) {}

  async get(tenantId: string): Promise<QuotaUsage> {
    const { quotas } = await this.prisma.tenant.findUniqueOrThrow({ where: { id: tenantId } });
    await this.telemetry.flush();
    await this.traceBudget.enforce();
    const storage = await usageOf(this.prisma, tenantId, this.settings.limits);
    const usage = {
      servers: await COUNTS.servers(this.prisma, tenantId),
      functions: await COUNTS.functions(this.prisma, tenantId),
      storage_bytes: keptBytes(storage) + storage.traces,
    };
    return { quotas: quotas as Quotas, usage, storage };
  }

  /** A lower quota deletes nothing, except traces that no longer fit. */
  async set(by: Actor, tenantId: string, quotas: Quotas): Promise<QuotaUsage> {
    await this.prisma.$transaction(async (tx) => {
      const { slug } = await tx.tenant.update({ where: { id: tenantId }, data: { quotas } });
      await noteChange(tx, tenantId);
      await audit(tx, by, inTenant(tenantId), {
        action: 'tenant.quotas',
        target: `tenant:${slug}`,
        details: quotas,
      });
    });
    await this.changes.announce(subject.tenant(tenantId));
    return this.get(tenantId);
  }
}
