import { Module } from '@nestjs/common';
import { ProjectsModule } from '../accounts/projects/projects.module.ts';
import { QuotasModule } from '../accounts/quotas/quotas.module.ts';
import { TenantsModule } from '../accounts/tenants/tenants.module.ts';
import { TasksModule } from '../calls/tasks/tasks.module.ts';
import { FunctionsModule } from '../servers/functions/functions.module.ts';
import { TablesModule } from '../tables/tables.module.ts';
import { MonitoringApi } from './monitoring.api.ts';
import { Monitoring } from './monitoring.service.ts';
import { Pruning } from './pruning.ts';
import { TenantDeletion } from './tenant-deletion.ts';
import { TenantRestrictions } from './tenant-restrictions.ts';
import { TenantsApi } from './tenants.api.ts';
import { TracePacking } from './trace-packing.ts';
import { ProjectUsage } from './usage.service.ts';

@Module({
  imports: [ProjectsModule, QuotasModule, TenantsModule, TasksModule, FunctionsModule, TablesModule],
  providers: [
    Monitoring,
    MonitoringApi,
    ProjectUsage,
    Pruning,
    TenantDeletion,
    TenantRestrictions,
    TenantsApi,
    TracePacking,
  ],
  exports: [ProjectUsage],
})
export class OperatorModule {}
