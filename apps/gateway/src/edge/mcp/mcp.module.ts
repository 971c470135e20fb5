import { Module } from '@nestjs/common';
import { AccessModule } from '../../accounts/access/access.module.ts';
import { ProjectsModule } from '../../accounts/projects/projects.module.ts';
import { CallsModule } from '../../calls/calls.module.ts';
import { TasksModule } from '../../calls/tasks/tasks.module.ts';
import { ServersModule } from '../../servers/servers.module.ts';
import { ManagementModule } from '../management/management.module.ts';
import { OAuthModule } from '../oauth/oauth.module.ts';
import { Callers } from './callers.ts';
import { McpEndpoint } from './endpoint.ts';
import { Inspector } from './inspector.ts';
import { GatewayMessages } from './legacy/gateway-messages.ts';
import { SessionMessages } from './legacy/messages.ts';
import { QuestionEndings } from './legacy/question-endings.ts';
import { ClientQuestions } from './legacy/questions.ts';
import { RequestsInFlight } from './legacy/requests-in-flight.ts';
import { SessionMethods } from './legacy/session-methods.ts';
import { SessionTransport } from './legacy/session-transport.ts';
import { Sessions } from './legacy/sessions.ts';
import { SseTransport } from './legacy/sse-transport.ts';
import { BufferedStreams } from './legacy/streams/buffered-streams.ts';
import { Resumption } from './legacy/streams/resumption.ts';
import { SessionStreams } from './legacy/streams/session-streams.ts';
import { LegacyTasks } from './legacy/tasks.ts';
import { MemberEvents } from './member-events.ts';
import { Discovery } from './modern/discovery.ts';
import { ModernTransport } from './modern/modern-transport.ts';
import { Subscriptions } from './modern/subscriptions.ts';
import { TasksExtension } from './modern/tasks-extension.ts';
import { OpenRequests } from './open-requests.ts';
import { RefusedRequests } from './refused-requests.ts';
import { ServerEvents } from './server-events.ts';
import { KindsModule } from '../../kinds/kinds.module.ts';
import { CatalogueModule } from '../../servers/catalogue/catalogue.module.ts';
import { TeamCallers } from './team-callers.ts';

@Module({
  imports: [
    CatalogueModule,
    KindsModule,
    AccessModule,
    ProjectsModule,
    CallsModule,
    TasksModule,
    ManagementModule,
    OAuthModule,
    ServersModule,
  ],
  providers: [
    TeamCallers,
    Callers,
    ClientQuestions,
    QuestionEndings,
    GatewayMessages,
    Inspector,
    BufferedStreams,
    Subscriptions,
    McpEndpoint,
    Discovery,
    MemberEvents,
    ModernTransport,
    LegacyTasks,
    OpenRequests,
    RefusedRequests,
    RequestsInFlight,
    Resumption,
    ServerEvents,
    SessionMessages,
    SessionMethods,
    SessionStreams,
    SessionTransport,
    Sessions,
    SseTransport,
    TasksExtension,
  ],
  exports: [Inspector],
})
export class McpModule {}
