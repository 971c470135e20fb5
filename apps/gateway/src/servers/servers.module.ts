import { Module } from '@nestjs/common';
import { SecretsModule } from '../accounts/secrets/secrets.module.ts';
import { DeployChecks } from './deploy-checks.ts';
import { LiveServers } from './live-servers.ts';
import { Servers } from './servers.service.ts';
import { SlowTools } from './slow-tools.ts';
import { Versions } from './versions.service.ts';

/** Stored servers and their versions, and the cache of the live ones. */
@Module({
  imports: [SecretsModule],
  providers: [DeployChecks, LiveServers, Servers, SlowTools, Versions],
  exports: [DeployChecks, LiveServers, Servers, SlowTools, Versions],
})
export class ServersModule {}
