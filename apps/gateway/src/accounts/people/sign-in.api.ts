import { Injectable } from '@nestjs/common';
import { Cookies } from '../../core/cookies.ts';
import { Handlers } from '../../core/handlers.ts';
import { Accounts } from './accounts.service.ts';
import { CliLogins } from './cli-logins.service.ts';
import { Logins } from './logins.service.ts';

/** A form on another site cannot post JSON, and its scripts get no CORS. So it cannot sign anyone in. */
@Injectable()
export class SignInApi {
  constructor(handlers: Handlers, accounts: Accounts, logins: Logins, cookies: Cookies, cli: CliLogins) {
    handlers.add({
      'POST /v1/sign-in': async ({ origin, body, reply }) => {
        await logins.signInBrowser(reply, await accounts.signIn(body, origin), origin);
      },
      'POST /v1/sign-up': async ({ origin, body, reply }) => {
        await logins.signInBrowser(reply, await accounts.signUp(body, origin), origin);
      },
      'POST /v1/sign-out': async ({ by, reply }) => {
        await logins.close(by, by.login.id);
        cookies.clear(reply, 'login');
      },
      'POST /v1/setup/links': ({ by, query }) => accounts.makeSetupLink(by, query.owner_of),
      'POST /v1/setup/inspect': ({ body: { secret } }) => accounts.checkLink('setup', secret),
      'POST /v1/setup': async ({ origin, body, reply }) => {
        await logins.signInBrowser(reply, await accounts.setUp(body, origin), origin);
      },
      'POST /v1/password-reset/links': ({ by, body: { email } }) => accounts.makeResetLink(by, email),
      'POST /v1/password-reset/inspect': ({ body: { secret } }) => accounts.checkLink('reset', secret),
      'POST /v1/password-reset': async ({ origin, body, reply }) => {
        await logins.signInBrowser(reply, await accounts.reset(body, origin), origin);
      },

      'POST /v1/cli-logins': ({ origin, body: { name } }) => cli.begin(name, origin),
      'POST /v1/cli-logins/collect': ({ origin, body: { secret } }) => cli.collect(secret, origin),
      'GET /v1/cli-logins/:code': ({ code }) => cli.describe(code),
      'POST /v1/cli-logins/:code': ({ by, code, body: { allow } }) => cli.decide(by, code, allow),
    });
  }
}
