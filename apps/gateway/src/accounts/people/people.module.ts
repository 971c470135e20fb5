import { Module } from '@nestjs/common';
import { Accounts } from './accounts.service.ts';
import { CliLogins } from './cli-logins.service.ts';
import { Logins } from './logins.service.ts';
import { PeopleApi } from './people.api.ts';
import { People } from './people.service.ts';
import { SignInApi } from './sign-in.api.ts';
import { SignInThrottle } from './sign-in-throttle.ts';

@Module({
  providers: [Accounts, CliLogins, Logins, People, PeopleApi, SignInApi, SignInThrottle],
  exports: [Accounts, Logins, SignInThrottle],
})
export class PeopleModule {}
