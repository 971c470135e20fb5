import { Module } from '@nestjs/common';
import { ProjectsModule } from '../accounts/projects/projects.module.ts';
import { QuotasModule } from '../accounts/quotas/quotas.module.ts';
import { TenantsModule } from '../accounts/tenants/tenants.module.ts';
import { TasksModule } from '../calls/tasks/tasks.module.ts';
import { FunctionsModule } from '../servers/functions/functions.module.ts';
import { TablesModule } from '../tables/tables.module.ts';
import { OperationsController } from './operations.controller.ts';
import { Operations } from './operations.service.ts';
import { ProjectsController } from './projects.controller.ts';
import { Pruning } from './pruning.ts';
import { TenantDeletion } from './tenant-deletion.ts';
import { TenantsController } from './tenants.controller.ts';
import { ProjectUsage } from './usage.service.ts';

/** What concerns a whole tenant or the whole installation: its load, its upkeep and its end. */
@Module({
  imports: [ProjectsModule, QuotasModule, TenantsModule, TasksModule, FunctionsModule, TablesModule],
  controllers: [OperationsController, ProjectsController, TenantsController],
  providers: [Operations, ProjectUsage, Pruning, TenantDeletion],
  exports: [ProjectUsage],
})
export class OperatorModule {}
