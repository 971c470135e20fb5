import { Module } from '@nestjs/common';
import { ServersModule } from '../servers.module.ts';
import { ListingsApi } from './listings.api.ts';
import { Listings } from './listings.service.ts';
import { TenantServers } from './tenant-servers.ts';

@Module({
  imports: [ServersModule],
  providers: [ListingsApi, Listings, TenantServers],
  exports: [TenantServers],
})
export class CatalogueModule {}
