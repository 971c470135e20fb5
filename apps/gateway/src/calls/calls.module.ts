import { Module } from '@nestjs/common';
import { ConnectionsModule } from '../accounts/connections/connections.module.ts';
import { QuotasModule } from '../accounts/quotas/quotas.module.ts';
import { ServersModule } from '../servers/servers.module.ts';
import { Backends } from './backends.ts';
import { DirectCalls } from './direct-calls.ts';
import { KeyedCalls } from './keyed-calls.ts';
import { MemberAccess } from './member-calls.ts';
import { Pipeline, STEPS } from './pipeline.ts';
import { RateLimits } from './rate-limits.ts';
import { ResourceHolders } from './resource-holders.ts';
import { Dispatch } from './steps/dispatch.ts';
import { Trace } from './steps/trace.ts';
import { TasksModule } from './tasks/tasks.module.ts';
import { UnansweredCalls } from './unanswered-calls.ts';
import { CallFilters } from './call-filters.ts';

const SHARED = [
  Backends,
  DirectCalls,
  KeyedCalls,
  MemberAccess,
  Pipeline,
  RateLimits,
  ResourceHolders,
  UnansweredCalls,
];

@Module({
  imports: [ConnectionsModule, QuotasModule, TasksModule, ServersModule],
  providers: [...SHARED, ...STEPS, CallFilters, Dispatch],
  exports: [...SHARED, Trace],
})
export class CallsModule {}
