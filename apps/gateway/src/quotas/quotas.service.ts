import { Changes } from '@berth/cluster';
import { BerthError, formatBytes, type Quotas, type QuotaUsage, type ServerSettings } from '@berth/contracts';
import type { Prisma, PrismaClient } from '@berth/db';
import { Injectable } from '@nestjs/common';
import type { Actor } from '../access/principal.ts';
import { subject } from '../access/subjects.ts';
import { audit } from '../audit/audit-log.ts';
import { lockTenant } from '../tenants/tenant-lock.ts';
import { Given } from '../dependencies.ts';

type Client = Prisma.TransactionClient;

const over = (what: string, remedy: string) =>
  new BerthError(
    'quota_exceeded',
    `This would pass the tenant's quota of ${what}. ${remedy}, or ask the operator for more.`,
  );

const serversOf = (client: Client, tenantId: string) =>
  client.server.count({ where: { project: { tenantId } } });

/** PostgreSQL knows the length of a value without reading it. */
async function storageOf(client: Client, tenantId: string): Promise<number> {
  const [row] = await client.$queryRaw<{ bytes: number | null }[]>`
    SELECT sum(octet_length(b.code)::int8 + octet_length(b.source_map) + octet_length(b.upload)
               + octet_length(v.manifest) + octet_length(v.vars))::float8 AS bytes
    FROM bundles b JOIN versions v ON v.id = b.version_id JOIN servers s ON s.id = v.server_id
    JOIN projects p ON p.id = s.project_id WHERE p.tenant_id = ${tenantId}`;
  return row?.bytes ?? 0;
}

/** Begins a deploy. The function that it returns is called once the new version has been written. */
export async function holdQuotas(tx: Client, tenantId: string) {
  const { servers, storage_bytes, calls_per_minute } = await lockTenant(tx, tenantId);
  return async ({ rate_limit }: ServerSettings, isNew: boolean): Promise<void> => {
    if ((rate_limit.per_caller_per_minute ?? 0) > (calls_per_minute ?? Infinity))
      throw over(`${calls_per_minute} calls a minute (calls_per_minute)`, 'Lower rate_limit');
    if (isNew && servers !== undefined && (await serversOf(tx, tenantId)) > servers)
      throw over(`${servers} servers (servers)`, 'Delete a server');
    if (storage_bytes !== undefined && (await storageOf(tx, tenantId)) > storage_bytes)
      throw over(`${formatBytes(storage_bytes)} (storage_bytes)`, 'Delete a server');
  };
}

@Injectable()
export class TenantQuotas {
  constructor(
    @Given('prisma') private readonly prisma: PrismaClient,
    private readonly changes: Changes,
  ) {}

  async get(tenantId: string): Promise<QuotaUsage> {
    const { quotas } = await this.prisma.tenant.findUniqueOrThrow({ where: { id: tenantId } });
    const usage = {
      servers: await serversOf(this.prisma, tenantId),
      storage_bytes: await storageOf(this.prisma, tenantId),
    };
    return { quotas: quotas as Quotas, usage };
  }

  /** What the tenant already has is left alone. */
  async set(by: Actor, tenantId: string, quotas: Quotas): Promise<QuotaUsage> {
    await this.prisma.$transaction(async (tx) => {
      const { slug } = await tx.tenant.update({ where: { id: tenantId }, data: { quotas } });
      await audit(
        tx,
        by,
        { tenantId },
        { action: 'tenant.quotas', target: `tenant:${slug}`, details: quotas },
      );
    });
    await this.changes.announce(subject.tenant(tenantId));
    return this.get(tenantId);
  }
}
