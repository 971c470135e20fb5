import { Module } from '@nestjs/common';
import { AccessModule } from '../../accounts/access/access.module.ts';
import { PeopleModule } from '../../accounts/people/people.module.ts';
import { ProjectsModule } from '../../accounts/projects/projects.module.ts';
import { SecretsModule } from '../../accounts/secrets/secrets.module.ts';
import { TenantsModule } from '../../accounts/tenants/tenants.module.ts';
import { DeploysModule } from '../../deploys/deploys.module.ts';
import { OperatorModule } from '../../operator/operator.module.ts';
import { ServersModule } from '../../servers/servers.module.ts';
import { TracesModule } from '../../traces/traces.module.ts';
import { McpModule } from '../mcp/mcp.module.ts';
import { InsightsController } from './insights.controller.ts';
import { MeController } from './me.controller.ts';
import { Permissions } from './permissions.ts';
import { SecretsController } from './secrets.controller.ts';
import { ServersController } from './servers.controller.ts';

/** Guards the management API. */
@Module({
  imports: [
    AccessModule,
    PeopleModule,
    ProjectsModule,
    SecretsModule,
    TenantsModule,
    DeploysModule,
    McpModule,
    OperatorModule,
    ServersModule,
    TracesModule,
  ],
  controllers: [InsightsController, MeController, SecretsController, ServersController],
  providers: [Permissions],
})
export class ApiModule {}
