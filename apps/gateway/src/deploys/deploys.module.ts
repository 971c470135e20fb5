import { Module } from '@nestjs/common';
import { KindsModule } from '../kinds/kinds.module.ts';
import { ServersModule } from '../servers/servers.module.ts';
import { Deploys } from './deploys.service.ts';
import { ReachedHostsApi } from './reached-hosts.api.ts';
import { ReachedHosts } from './reached-hosts.service.ts';
import { RemoteChanges } from './remote-changes.service.ts';
import { RemoteApi } from './remote.api.ts';
import { DeployReports } from './reports/deploy-reports.ts';
import { RecordedCalls } from './reports/recorded-calls.ts';
import { Rollbacks } from './rollbacks.service.ts';

@Module({
  imports: [KindsModule, ServersModule],
  providers: [
    DeployReports,
    Deploys,
    ReachedHosts,
    ReachedHostsApi,
    RecordedCalls,
    RemoteApi,
    RemoteChanges,
    Rollbacks,
  ],
  exports: [Deploys, RemoteChanges, Rollbacks],
})
export class DeploysModule {}
