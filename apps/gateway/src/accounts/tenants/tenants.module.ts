import { Module } from '@nestjs/common';
import { Tenants } from './tenants.service.ts';

/** Creates and lists tenants. */
@Module({
  providers: [Tenants],
  exports: [Tenants],
})
export class TenantsModule {}
