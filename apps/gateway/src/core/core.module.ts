import { ProjectData } from '@berth/data';
import { PrismaClient, Sealer } from '@berth/db';
import { type DynamicModule, Module, type Provider } from '@nestjs/common';
import { ACCESS_CHANGES } from './access-changes.ts';
import { PeriodicJobs } from './periodic-jobs.ts';
import { Cookies } from './cookies.ts';
import { DeletedFiles } from './deleted-files.ts';
import type { GatewayDependencies } from './dependencies.ts';
import { FairScheduler } from './fair-scheduler.ts';
import { Handlers } from './handlers.ts';
import { Lifecycle } from './lifecycle.ts';
import { Origins } from './origins.ts';
import { Outbound } from './outbound.ts';
import { Refusals } from './refusals.ts';
import { RequestMetrics } from './request-metrics.ts';
import { UnsentReplies } from './unsent-replies.ts';

/** What every feature may inject without importing a module. */
@Module({})
export class CoreModule {
  static given(dependencies: GatewayDependencies): DynamicModule {
    const providers: Provider[] = [
      ...Object.entries(dependencies).map(([provide, useValue]) => ({ provide, useValue })),
      { provide: PrismaClient, useValue: dependencies.database.prisma },
      { provide: ProjectData, useValue: dependencies.tables },
      { provide: Sealer, useValue: dependencies.sealer },
      ACCESS_CHANGES,
      PeriodicJobs,
      Cookies,
      DeletedFiles,
      Handlers,
      Lifecycle,
      Origins,
      Outbound,
      Refusals,
      RequestMetrics,
      FairScheduler,
      UnsentReplies,
    ];
    return { module: CoreModule, global: true, providers, exports: providers };
  }
}
