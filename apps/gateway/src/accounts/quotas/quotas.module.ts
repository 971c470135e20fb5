import { Module } from '@nestjs/common';
import { CallQuota } from './call-quota.ts';
import { DailyCounts } from './daily-counts.ts';
import { TenantQuotas } from './quotas.service.ts';
import { TraceBudget } from './trace-budget.ts';

@Module({
  providers: [CallQuota, DailyCounts, TenantQuotas, TraceBudget],
  exports: [CallQuota, DailyCounts, TenantQuotas],
})
export class QuotasModule {}
