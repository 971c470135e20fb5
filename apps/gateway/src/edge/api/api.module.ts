import { Module } from '@nestjs/common';
import { AccessModule } from '../../accounts/access/access.module.ts';
import { PeopleModule } from '../../accounts/people/people.module.ts';
import { ProjectsModule } from '../../accounts/projects/projects.module.ts';
import { TenantsModule } from '../../accounts/tenants/tenants.module.ts';
import { DeploysModule } from '../../deploys/deploys.module.ts';
import { OperatorModule } from '../../operator/operator.module.ts';
import { ServersModule } from '../../servers/servers.module.ts';
import { TracesModule } from '../../traces/traces.module.ts';
import { McpModule } from '../mcp/mcp.module.ts';
import { InsightsApi } from './insights.api.ts';
import { MeApi } from './me.api.ts';
import { Permissions } from './permissions.ts';
import { ServersApi } from './servers.api.ts';

@Module({
  imports: [
    AccessModule,
    PeopleModule,
    ProjectsModule,
    TenantsModule,
    DeploysModule,
    McpModule,
    OperatorModule,
    ServersModule,
    TracesModule,
  ],
  providers: [InsightsApi, MeApi, Permissions, ServersApi],
})
export class ApiModule {}
