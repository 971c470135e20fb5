import type { Page, Settings, Usage } from '@berth/contracts';
import { deliveredSecrets, PrismaClient } from '@berth/db';
import { Inject, Injectable } from '@nestjs/common';
import { DailyCounts } from '../accounts/quotas/daily-counts.ts';
import { TenantQuotas } from '../accounts/quotas/quotas.service.ts';
import { varCountsOf } from '../accounts/secrets/variable-limits.ts';
import { SETTINGS } from '../core/dependencies.ts';
import type { OwnedProject } from '../core/owned-project.ts';
import { whole } from '../core/pages.ts';
import { Functions } from '../servers/functions/functions.service.ts';
import { Tables } from '../tables/tables.service.ts';

const MOST_FUNCTIONS = 200;

function row(of: Usage['of'], name: string, used: number, most?: number, slug?: string): Usage {
  return { name, of, slug: slug ?? null, used, most: most ?? null };
}

/** How near a project is to each of the limits and quotas that it can use up. */
@Injectable()
export class ProjectUsage {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly prisma: PrismaClient,
    private readonly quotas: TenantQuotas,
    private readonly daily: DailyCounts,
    private readonly tables: Tables,
    private readonly functions: Functions,
  ) {}

  async of(project: OwnedProject): Promise<Page<Usage>> {
    const { limits } = this.settings;
    const { quotas, usage, storage } = await this.quotas.get(project.tenantId);
    const tables = (await this.tables.list(project)).data;
    const [varCount] = await varCountsOf(this.prisma, [project]);
    const secrets = await deliveredSecrets(this.prisma, project);
    const functions = (await this.functions.list(project, { limit: MOST_FUNCTIONS })).data;
    const data = [
      ...(['servers', 'functions'] as const).map((name) => row('tenant', name, usage[name], quotas[name])),
      row('tenant', 'storage_bytes', usage.storage_bytes, storage.most),
      row('tenant', 'calls_per_day', await this.daily.read(project.tenantId, 'calls'), quotas.calls_per_day),
      row('project', 'variables', (varCount?.vars ?? 0) + secrets.length, limits.variables),
      row('project', 'data_tables', tables.length, limits.data_tables),
      row(
        'project',
        'data_bytes',
        tables.reduce((sum, { bytes }) => sum + bytes, 0),
        Math.min(limits.data_bytes, quotas.storage_bytes ?? Infinity),
      ),
      ...functions.map(({ slug, calls_today, rate_limit }) =>
        row('function', 'per_function_per_day', calls_today, rate_limit.per_function_per_day, slug),
      ),
    ];
    return whole(data);
  }
}
