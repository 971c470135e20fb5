import { type DynamicModule, Module } from '@nestjs/common';
import { AuditModule } from './accounts/audit/audit.module.ts';
import { IdentityProvidersModule } from './accounts/identity-providers/identity-providers.module.ts';
import { TokensModule } from './accounts/tokens/tokens.module.ts';
import { ApprovalsModule } from './calls/approvals/approvals.module.ts';
import { CoreModule } from './core/core.module.ts';
import type { GatewayDependencies } from './core/dependencies.ts';
import { ApiModule } from './edge/api/api.module.ts';
import { EdgeModule } from './edge/edge.module.ts';
import { VolumesModule } from './volumes/volumes.module.ts';
import { WebhooksModule } from './accounts/webhooks/webhooks.module.ts';

/** The feature modules that no other module imports. */
@Module({
  imports: [
    ApiModule,
    EdgeModule,
    ApprovalsModule,
    AuditModule,
    IdentityProvidersModule,
    TokensModule,
    VolumesModule,
    WebhooksModule,
  ],
})
export class GatewayModule {
  static given(dependencies: GatewayDependencies): DynamicModule {
    return { module: GatewayModule, imports: [CoreModule.given(dependencies)] };
  }
}
