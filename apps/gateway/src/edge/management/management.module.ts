import { Module } from '@nestjs/common';
import { AccessModule } from '../../accounts/access/access.module.ts';
import { ProjectsModule } from '../../accounts/projects/projects.module.ts';
import { SecretsModule } from '../../accounts/secrets/secrets.module.ts';
import { CallsModule } from '../../calls/calls.module.ts';
import { FunctionCallsModule } from '../../calls/functions/functions.module.ts';
import { DeploysModule } from '../../deploys/deploys.module.ts';
import { KindsModule } from '../../kinds/kinds.module.ts';
import { FunctionsModule } from '../../servers/functions/functions.module.ts';
import { ServersModule } from '../../servers/servers.module.ts';
import { TracesModule } from '../../traces/traces.module.ts';
import { Agents } from './agents.ts';
import { CallReports } from './call-reports.ts';
import { ManagementServer } from './management-server.ts';
import { FunctionTools } from './tools/functions.ts';
import { SecretTools } from './tools/secrets.ts';
import { ServerTools } from './tools/servers.ts';
import { SourceTools } from './tools/sources.ts';
import { TraceTools } from './tools/traces.ts';

@Module({
  imports: [
    AccessModule,
    ProjectsModule,
    SecretsModule,
    CallsModule,
    FunctionCallsModule,
    FunctionsModule,
    DeploysModule,
    KindsModule,
    ServersModule,
    TracesModule,
  ],
  providers: [
    Agents,
    CallReports,
    FunctionTools,
    ManagementServer,
    SecretTools,
    ServerTools,
    SourceTools,
    TraceTools,
  ],
  exports: [Agents, ManagementServer],
})
export class ManagementModule {}
