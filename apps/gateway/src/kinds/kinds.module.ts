import { Module } from '@nestjs/common';
import { ConnectionsModule } from '../accounts/connections/connections.module.ts';
import { CallsModule } from '../calls/calls.module.ts';
import { TasksModule } from '../calls/tasks/tasks.module.ts';
import { ServersModule } from '../servers/servers.module.ts';
import { KINDS, Kinds } from './kinds.ts';
import { SandboxBackend } from './sandbox/sandbox-backend.ts';
import { SandboxBuilds } from './sandbox/sandbox-builds.ts';
import { CatalogueModule } from '../servers/catalogue/catalogue.module.ts';
import { TeamServers } from './composed/team-servers.ts';
import { ScriptsModule } from '../calls/scripts/scripts.module.ts';

/** What a server can be made from. */
@Module({
  imports: [CallsModule, CatalogueModule, ScriptsModule, ConnectionsModule, TasksModule, ServersModule],
  providers: [...KINDS, Kinds, SandboxBackend, SandboxBuilds, TeamServers],
  exports: [Kinds, TeamServers],
})
export class KindsModule {}
