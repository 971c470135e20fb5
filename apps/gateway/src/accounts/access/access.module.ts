import { Module } from '@nestjs/common';
import { Authenticator } from './authenticator.ts';
import { GrantAccess } from './grant-access.ts';

@Module({
  providers: [Authenticator, GrantAccess],
  exports: [Authenticator, GrantAccess],
})
export class AccessModule {}
