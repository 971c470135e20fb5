import { Module } from '@nestjs/common';
import { Accounts } from './accounts.service.ts';
import { CliLoginsController } from './cli-logins.controller.ts';
import { CliLogins } from './cli-logins.service.ts';
import { Logins } from './logins.service.ts';
import { PeopleController } from './people.controller.ts';
import { People } from './people.service.ts';
import { SignInController } from './sign-in.controller.ts';
import { Throttle } from './throttle.ts';

/** Accounts, passwords and logins. */
@Module({
  controllers: [CliLoginsController, PeopleController, SignInController],
  providers: [Accounts, CliLogins, Logins, People, Throttle],
  exports: [Accounts, Logins, Throttle],
})
export class PeopleModule {}
