import { Changes } from '@berth/cluster';
import { ConnectionLinks, Credentials } from '@berth/connections';
import type { Settings } from '@berth/contracts';
import { PrismaClient, Sealer } from '@berth/db';
import { Module } from '@nestjs/common';
import { SETTINGS } from '../../core/dependencies.ts';
import { Outbound } from '../../core/outbound.ts';
import { ProjectsModule } from '../projects/projects.module.ts';
import { ConnectionsApi } from './connections.api.ts';
import { Connections } from './connections.service.ts';
import { CredentialWriter } from './credential-writer.ts';
import { OAuthFlows } from './oauth-flows.ts';
import { OwnConnections } from './own-connections.service.ts';

/** Outside services at which each caller has their own credential. */
@Module({
  imports: [ProjectsModule],
  providers: [
    {
      provide: Credentials,
      useFactory: (prisma: PrismaClient, sealer: Sealer, changes: Changes, outbound: Outbound) =>
        new Credentials({ prisma, sealer, changes, fetchFor: (project) => outbound.forProjects([project]) }),
      inject: [PrismaClient, Sealer, Changes, Outbound],
    },
    {
      provide: ConnectionLinks,
      useFactory: (prisma: PrismaClient, credentials: Credentials, { publicUrl }: Settings) =>
        new ConnectionLinks(prisma, credentials, publicUrl),
      inject: [PrismaClient, Credentials, SETTINGS],
    },
    Connections,
    ConnectionsApi,
    CredentialWriter,
    OAuthFlows,
    OwnConnections,
  ],
  exports: [ConnectionLinks, Connections, OwnConnections],
})
export class ConnectionsModule {}
