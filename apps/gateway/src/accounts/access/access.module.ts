import { Module } from '@nestjs/common';
import { Authenticator } from './authenticator.ts';
import { GrantAccess } from './grant-access.ts';

/** Says whom a token, a cookie or an OAuth grant stands for. */
@Module({
  providers: [Authenticator, GrantAccess],
  exports: [Authenticator, GrantAccess],
})
export class AccessModule {}
