import { type DynamicModule, Module } from '@nestjs/common';
import { AccessModule } from './accounts/access/access.module.ts';
import { AuditModule } from './accounts/audit/audit.module.ts';
import { IdentityProvidersModule } from './accounts/identity-providers/identity-providers.module.ts';
import { MembersModule } from './accounts/members/members.module.ts';
import { PeopleModule } from './accounts/people/people.module.ts';
import { ProjectsModule } from './accounts/projects/projects.module.ts';
import { QuotasModule } from './accounts/quotas/quotas.module.ts';
import { SecretsModule } from './accounts/secrets/secrets.module.ts';
import { TenantsModule } from './accounts/tenants/tenants.module.ts';
import { TokensModule } from './accounts/tokens/tokens.module.ts';
import { CallsModule } from './calls/calls.module.ts';
import { FunctionCallsModule } from './calls/functions/functions.module.ts';
import { TaskManagementModule } from './calls/task-management/task-management.module.ts';
import { TasksModule } from './calls/tasks/tasks.module.ts';
import { CoreModule } from './core/core.module.ts';
import type { GatewayDependencies } from './core/dependencies.ts';
import { DeploysModule } from './deploys/deploys.module.ts';
import { ApiModule } from './edge/api/api.module.ts';
import { EdgeModule } from './edge/edge.module.ts';
import { ManagementModule } from './edge/management/management.module.ts';
import { McpModule } from './edge/mcp/mcp.module.ts';
import { OAuthModule } from './edge/oauth/oauth.module.ts';
import { KindsModule } from './kinds/kinds.module.ts';
import { OperatorModule } from './operator/operator.module.ts';
import { FunctionsModule } from './servers/functions/functions.module.ts';
import { ServersModule } from './servers/servers.module.ts';
import { TablesModule } from './tables/tables.module.ts';
import { TracesModule } from './traces/traces.module.ts';
import { VolumesModule } from './volumes/volumes.module.ts';

/** Every feature, from the top layer down. */
@Module({
  imports: [
    ApiModule,
    EdgeModule,
    OAuthModule,
    ManagementModule,
    McpModule,
    OperatorModule,
    DeploysModule,
    KindsModule,
    TracesModule,
    CallsModule,
    TasksModule,
    FunctionCallsModule,
    TaskManagementModule,
    ServersModule,
    FunctionsModule,
    TablesModule,
    VolumesModule,
    AccessModule,
    AuditModule,
    PeopleModule,
    MembersModule,
    IdentityProvidersModule,
    TenantsModule,
    ProjectsModule,
    TokensModule,
    SecretsModule,
    QuotasModule,
  ],
})
export class GatewayModule {
  static given(dependencies: GatewayDependencies): DynamicModule {
    return { module: GatewayModule, imports: [CoreModule.given(dependencies)] };
  }
}
