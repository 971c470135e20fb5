import { Module } from '@nestjs/common';
import { AccessModule } from '../../accounts/access/access.module.ts';
import { ConnectionsModule } from '../../accounts/connections/connections.module.ts';
import { CallsModule } from '../../calls/calls.module.ts';
import { CatalogueModule } from '../../servers/catalogue/catalogue.module.ts';
import { ServersModule } from '../../servers/servers.module.ts';
import { ToolLister } from './tool-lister.ts';
import { CataloguesApi } from './catalogues.api.ts';
import { Catalogues } from './catalogues.service.ts';
import { RegistryEndpoint } from './registry-endpoint.ts';
import { UpstreamRegistry } from './upstream-registry.ts';

@Module({
  imports: [AccessModule, CallsModule, CatalogueModule, ConnectionsModule, ServersModule],
  providers: [ToolLister, Catalogues, CataloguesApi, RegistryEndpoint, UpstreamRegistry],
  exports: [Catalogues],
})
export class CataloguesModule {}
