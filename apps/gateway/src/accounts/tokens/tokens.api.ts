import { Injectable } from '@nestjs/common';
import { Handlers } from '../../core/handlers.ts';
import { Tokens } from './tokens.service.ts';

@Injectable()
export class TokensApi {
  constructor(handlers: Handlers, tokens: Tokens) {
    handlers.add({
      'POST /v1/projects/:pid/tokens': ({ by, project, body }) => tokens.create(by, project, body),
      'GET /v1/projects/:pid/tokens': ({ by, project, query }) => tokens.list(by, project, query),
      'DELETE /v1/projects/:pid/tokens/:id': ({ by, project, id }) => tokens.revoke(by, project, id),
    });
  }
}
