import { Module } from '@nestjs/common';
import { ProjectsModule } from '../accounts/projects/projects.module.ts';
import { FunctionCallsModule } from '../calls/functions/functions.module.ts';
import { DataEndpoint } from './data/data-endpoint.ts';
import { FunctionIngress } from './functions/ingress.ts';
import { HealthApi } from './health/health.api.ts';

/** The entry points that need no module of their own: the data API, functions' URLs, and health and metrics. */
@Module({
  imports: [FunctionCallsModule, ProjectsModule],
  providers: [DataEndpoint, FunctionIngress, HealthApi],
})
export class EdgeModule {}
