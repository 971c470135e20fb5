import { Sealer } from '@berth/db';
import { type DynamicModule, Module } from '@nestjs/common';
import { Authenticator } from './access/authenticator.ts';
import { Cookies } from './access/cookies.ts';
import { Origins } from './access/origins.ts';
import { Permissions } from './access/permissions.ts';
import { ACCESS_CHANGES } from './access/subjects.ts';
import { AuditReader } from './audit/audit-reader.ts';
import { AuditController } from './audit/audit.controller.ts';
import { Refusals } from './audit/refusals.ts';
import { Admission } from './calls/admission.ts';
import { DirectCalls } from './calls/direct-calls.ts';
import { KeyedCalls } from './calls/keyed-calls.ts';
import { Lists } from './calls/lists.ts';
import { ComposedBackend } from './composed/composed-backend.ts';
import { Pipeline } from './calls/pipeline.ts';
import { SandboxBackend } from './calls/sandbox-backend.ts';
import { DataEndpoint } from './data/data-endpoint.ts';
import { Statements } from './data/statements.ts';
import { TablesController } from './data/tables.controller.ts';
import { Tables } from './data/tables.service.ts';
import type { GatewayDependencies } from './dependencies.ts';
import { FunctionCalls } from './functions/function-calls.ts';
import { FunctionsController } from './functions/functions.controller.ts';
import { Functions } from './functions/functions.service.ts';
import { FunctionIngress } from './functions/ingress.ts';
import { Turnstile } from './functions/turnstile.ts';
import { HealthController } from './health/health.controller.ts';
import { Lifecycle } from './health/lifecycle.ts';
import { RequestMetrics } from './health/request-metrics.ts';
import { MANAGEMENT_SERVER } from './management/providers.ts';
import { DOORS } from './mcp/providers.ts';
import { InvitationsController } from './members/invitations.controller.ts';
import { Invitations } from './members/invitations.service.ts';
import { MembersController } from './members/members.controller.ts';
import { Members } from './members/members.service.ts';
import { GrantsController } from './oauth/grants.controller.ts';
import { OAUTH } from './oauth/providers.ts';
import { OperationsController } from './operations/operations.controller.ts';
import { Operations } from './operations/operations.service.ts';
import { Outbound } from './outbound.ts';
import { Accounts } from './people/accounts.service.ts';
import { CliLoginsController } from './people/cli-logins.controller.ts';
import { CliLogins } from './people/cli-logins.service.ts';
import { Logins } from './people/logins.service.ts';
import { MeController } from './people/me.controller.ts';
import { PeopleController } from './people/people.controller.ts';
import { People } from './people/people.service.ts';
import { SignInController } from './people/sign-in.controller.ts';
import { Throttle } from './people/throttle.ts';
import { OpenApiUploads } from './openapi/openapi-uploads.ts';
import { ProjectsController } from './projects/projects.controller.ts';
import { Projects } from './projects/projects.service.ts';
import { Revisions } from './projects/revisions.ts';
import { Identities } from './providers/identities.service.ts';
import { ProviderFlow } from './providers/provider-flow.ts';
import { ProviderSignInController } from './providers/provider-sign-in.controller.ts';
import { ProvidersController } from './providers/providers.controller.ts';
import { Providers } from './providers/providers.service.ts';
import { CallQuota } from './quotas/call-quota.ts';
import { DailyCounts } from './quotas/daily-counts.ts';
import { TenantQuotas } from './quotas/quotas.service.ts';
import { ProjectUsage } from './quotas/usage.service.ts';
import { RemoteBuilds } from './remote/remote-builds.ts';
import { RemoteChanges } from './remote/remote-changes.service.ts';
import { RemoteController } from './remote/remote.controller.ts';
import { Scrubbers } from './secrets/scrubbers.ts';
import { SecretList } from './secrets/secret-list.ts';
import { SecretsController } from './secrets/secrets.controller.ts';
import { Secrets } from './secrets/secrets.service.ts';
import { DeployChecks } from './servers/deploy-checks.ts';
import { Drafts } from './servers/drafts.ts';
import { Deploys } from './servers/deploys.service.ts';
import { Inspector } from './servers/inspector.ts';
import { LiveServers } from './servers/live-servers.ts';
import { ServersController } from './servers/servers.controller.ts';
import { Servers } from './servers/servers.service.ts';
import { DeployReports } from './servers/reports/deploy-reports.ts';
import { RecordedCalls } from './servers/reports/recorded-calls.ts';
import { SlowTools } from './servers/slow-tools.ts';
import { Versions } from './servers/versions.service.ts';
import { TaskCalls } from './tasks/task-calls.ts';
import { TaskEndings } from './tasks/task-endings.ts';
import { TaskFeeds } from './tasks/task-feeds.ts';
import { TaskHolds } from './tasks/task-holds.ts';
import { TaskRecords } from './tasks/task-records.ts';
import { TasksController } from './tasks/tasks.controller.ts';
import { Tasks } from './tasks/tasks.service.ts';
import { Closures } from './tenants/closures.service.ts';
import { TenantsController } from './tenants/tenants.controller.ts';
import { Tenants } from './tenants/tenants.service.ts';
import { TokensController } from './tokens/tokens.controller.ts';
import { Tokens } from './tokens/tokens.service.ts';
import { Exceptions } from './traces/exceptions.service.ts';
import { InsightsController } from './traces/insights.controller.ts';
import { Recordings } from './traces/recordings.service.ts';
import { TracesController } from './traces/traces.controller.ts';
import { Traces } from './traces/traces.service.ts';
import { Pruning } from './upkeep/pruning.ts';
import { TraceRoom } from './upkeep/trace-room.ts';

const access = [ACCESS_CHANGES, Authenticator, Cookies, Origins, Permissions, AuditReader, Refusals];
const people = [Accounts, Logins, CliLogins, Throttle, People, Members, Invitations];
const providers = [Providers, ProviderFlow, Identities, Outbound];
const quotas = [TenantQuotas, CallQuota, DailyCounts];
const management = [
  Tenants,
  Closures,
  Projects,
  Revisions,
  Tokens,
  Servers,
  Deploys,
  Drafts,
  DeployReports,
  RecordedCalls,
  DeployChecks,
  RemoteBuilds,
  RemoteChanges,
  Tasks,
  Traces,
];
const watching = [Exceptions, Recordings, ProjectUsage, Operations, Inspector, Versions];
const functions = [Functions, FunctionIngress, FunctionCalls, Turnstile];
const secrets = [Secrets, SecretList, Scrubbers, { provide: Sealer, useExisting: 'sealer' }];
const data = [DataEndpoint, Statements, Tables];
const calls = [
  LiveServers,
  Pipeline,
  Admission,
  SandboxBackend,
  ComposedBackend,
  OpenApiUploads,
  Lists,
  DirectCalls,
  KeyedCalls,
  SlowTools,
];
const tasks = [TaskRecords, TaskFeeds, TaskHolds, TaskCalls, TaskEndings];

@Module({
  controllers: [
    MeController,
    SignInController,
    ProviderSignInController,
    CliLoginsController,
    GrantsController,
    PeopleController,
    MembersController,
    InvitationsController,
    ProvidersController,
    TenantsController,
    ProjectsController,
    ServersController,
    RemoteController,
    FunctionsController,
    SecretsController,
    TablesController,
    TokensController,
    TasksController,
    TracesController,
    InsightsController,
    OperationsController,
    AuditController,
    HealthController,
  ],
  providers: [
    ...access,
    ...people,
    ...providers,
    ...quotas,
    ...management,
    ...watching,
    ...functions,
    ...secrets,
    ...data,
    ...MANAGEMENT_SERVER,
    ...OAUTH,
    ...DOORS,
    ...calls,
    ...tasks,
    Lifecycle,
    RequestMetrics,
    Pruning,
    TraceRoom,
  ],
})
export class GatewayModule {
  static given(dependencies: GatewayDependencies): DynamicModule {
    const given = Object.entries(dependencies).map(([provide, useValue]) => ({ provide, useValue }));
    return { module: GatewayModule, providers: given };
  }
}
