import { Module } from '@nestjs/common';
import { Tenants } from './tenants.service.ts';

@Module({
  providers: [Tenants],
  exports: [Tenants],
})
export class TenantsModule {}
