import { Injectable } from '@nestjs/common';
import { Handlers } from '../../core/handlers.ts';
import { CliLogins } from './cli-logins.service.ts';

@Injectable()
export class CliLoginsApi {
  constructor(handlers: Handlers, logins: CliLogins) {
    handlers.add({
      'POST /v1/cli-logins': ({ origin, body: { name } }) => logins.begin(name, origin),
      'POST /v1/cli-logins/collect': ({ origin, body: { secret } }) => logins.collect(secret, origin),
      'GET /v1/cli-logins/:code': ({ code }) => logins.describe(code),
      'POST /v1/cli-logins/:code': ({ by, code, body: { allow } }) => logins.decide(by, code, allow),
    });
  }
}
