import { Module } from '@nestjs/common';
import { ConnectionsModule } from '../../accounts/connections/connections.module.ts';
import { AccessModule } from '../../accounts/access/access.module.ts';
import { MembersModule } from '../../accounts/members/members.module.ts';
import { ServersModule } from '../../servers/servers.module.ts';
import { CataloguesModule } from '../catalogue/catalogues.module.ts';
import { AuthorizationServer } from './authorization-server.ts';
import { Challenges } from './challenges.ts';
import { Consents } from './consents.service.ts';
import { ExternalCallers } from './external/external-callers.ts';
import { Issuers } from './issuers/issuers.ts';
import { GrantsApi } from './grants.api.ts';
import { Grants } from './grants.service.ts';
import { Services } from './oidc-provider/services.ts';
import { Resources } from './resources.ts';
import { OAuthRoutes } from './routes.ts';

@Module({
  imports: [CataloguesModule, ConnectionsModule, AccessModule, MembersModule, ServersModule],
  providers: [
    AuthorizationServer,
    Challenges,
    Consents,
    ExternalCallers,
    Grants,
    GrantsApi,
    Issuers,
    OAuthRoutes,
    Resources,
    Services,
  ],
  exports: [Challenges, ExternalCallers],
})
export class OAuthModule {}
