import { Module } from '@nestjs/common';
import { ConnectionsModule } from '../accounts/connections/connections.module.ts';
import { Backends } from '../calls/backends.ts';
import { CallsModule } from '../calls/calls.module.ts';
import { TasksModule } from '../calls/tasks/tasks.module.ts';
import { LiveServers } from '../servers/live-servers.ts';
import { ServersModule } from '../servers/servers.module.ts';
import type { Kind } from './kind.ts';
import { KINDS, Kinds } from './kinds.ts';
import { SandboxBackend } from './sandbox/sandbox-backend.ts';
import { SandboxBuilds } from './sandbox/sandbox-builds.ts';
import { CatalogueModule } from '../servers/catalogue/catalogue.module.ts';
import { TeamServers } from './composed/team-servers.ts';
import { ScriptsModule } from '../calls/scripts/scripts.module.ts';

/** The layers below cannot import the kinds, so they are handed what they need. */
function connectKinds(backends: Backends, live: LiveServers, ...all: Kind[]): Kinds {
  const kinds = new Kinds(all);
  for (const { name, backend } of all) backends.register(name, backend);
  live.withMembers = (server, members) => kinds.of(server).withMembers?.(server, members) ?? server;
  return kinds;
}

@Module({
  imports: [CallsModule, CatalogueModule, ScriptsModule, ConnectionsModule, TasksModule, ServersModule],
  providers: [
    ...KINDS,
    { provide: Kinds, useFactory: connectKinds, inject: [Backends, LiveServers, ...KINDS] },
    SandboxBackend,
    SandboxBuilds,
    TeamServers,
  ],
  exports: [Kinds, TeamServers],
})
export class KindsModule {}
