import { Module } from '@nestjs/common';
import { ServersModule } from '../servers.module.ts';
import { CatalogueApi } from './catalogue.api.ts';
import { Listings } from './listings.service.ts';
import { TenantServers } from './tenant-servers.ts';

/** A tenant's servers as its members find them. */
@Module({
  imports: [ServersModule],
  providers: [CatalogueApi, Listings, TenantServers],
  exports: [TenantServers],
})
export class CatalogueModule {}
