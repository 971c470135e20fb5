import { Changes } from '@berth/cluster';
import { BerthError, formatBytes, type Quotas, type QuotaUsage } from '@berth/contracts';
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

const COUNTS = {
  servers: (client: Client, tenantId: string) => client.server.count({ where: { project: { tenantId } } }),
  functions: (client: Client, tenantId: string) =>
    client.hostedFunction.count({ where: { project: { tenantId } } }),
};

/** What a deploy asks for. The rates are those that it sets itself. */
interface Demand {
  adds: keyof typeof COUNTS | undefined;
  perMinute: number | undefined;
  perDay?: number;
}

/** PostgreSQL knows the length of a value without reading it. */
async function storageOf(client: Client, tenantId: string): Promise<number> {
  const [row] = await client.$queryRaw<{ bytes: number | null }[]>`
    SELECT sum(octet_length(code)::int8 + octet_length(source_map) + octet_length(upload) + octet_length(vars) + more)::float8 AS bytes
    FROM projects JOIN (
      SELECT s.project_id, b.code, b.source_map, b.upload, v.vars, octet_length(v.manifest) AS more
      FROM bundles b JOIN versions v ON v.id = b.version_id JOIN servers s ON s.id = v.server_id
      UNION ALL SELECT project_id, code, source_map, upload, vars, 0 FROM functions
    ) stored ON project_id = projects.id WHERE tenant_id = ${tenantId}`;
  return row?.bytes ?? 0;
}

/** Begins a deploy. The function that it returns is called once the new version has been written. */
export async function holdQuotas(tx: Client, tenantId: string) {
  const quotas = await lockTenant(tx, tenantId);
  const { storage_bytes, calls_per_minute, calls_per_day } = quotas;
  return async ({ adds, perMinute = 0, perDay = 0 }: Demand): Promise<void> => {
    if (perMinute > (calls_per_minute ?? Infinity))
      throw over(`${calls_per_minute} calls a minute (calls_per_minute)`, 'Lower rate_limit');
    if (perDay > (calls_per_day ?? Infinity))
      throw over(`${calls_per_day} calls a day (calls_per_day)`, 'Lower rate_limit');
    const most = adds && quotas[adds];
    if (adds && most !== undefined && (await COUNTS[adds](tx, tenantId)) > most)
      throw over(`${most} ${adds} (${adds})`, 'Delete one');
    if (storage_bytes !== undefined && (await storageOf(tx, tenantId)) > storage_bytes)
      throw over(`${formatBytes(storage_bytes)} (storage_bytes)`, 'Delete a server or a function');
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
      servers: await COUNTS.servers(this.prisma, tenantId),
      functions: await COUNTS.functions(this.prisma, tenantId),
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
