import { Injectable } from '@nestjs/common';
import { Handlers } from '../../core/handlers.ts';
import { Consents } from './consents.service.ts';
import { Grants } from './grants.service.ts';

@Injectable()
export class GrantsApi {
  constructor(handlers: Handlers, consents: Consents, grants: Grants) {
    handlers.add({
      'GET /v1/consents/:id': ({ by, reply, id, query: { choice } }) =>
        consents.describe(by, reply, id, choice),
      'POST /v1/consents/:id': ({ by, reply, id, body }) => consents.decide(by, reply, id, body),
      'GET /v1/me/grants': ({ by, query }) => grants.list(by, query),
      'DELETE /v1/me/grants/:id': ({ by, id }) => grants.revokeOwn(by, id),
    });
  }
}
