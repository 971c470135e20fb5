import { Module } from '@nestjs/common';
import { SecretsModule } from '../accounts/secrets/secrets.module.ts';
import { DeployChecks } from './deploy-checks.ts';
import { LiveServers } from './live-servers.ts';
import { Servers } from './servers.service.ts';
import { SlowTools } from './slow-tools.ts';
import { Versions } from './versions.service.ts';
import { AccessApi } from './access.api.ts';
import { AccessReview } from './access-review.ts';
import { PoliciesApi } from './policy/policies.api.ts';
import { Policies } from './policy/policies.service.ts';
import { PolicyTrials } from './policy/policy-trials.ts';
import { ServerHealth } from './server-health.ts';

@Module({
  imports: [SecretsModule],
  providers: [
    AccessApi,
    AccessReview,
    DeployChecks,
    LiveServers,
    Policies,
    PoliciesApi,
    PolicyTrials,
    Servers,
    ServerHealth,
    SlowTools,
    Versions,
  ],
  exports: [DeployChecks, LiveServers, Policies, Servers, ServerHealth, SlowTools, Versions],
})
export class ServersModule {}
