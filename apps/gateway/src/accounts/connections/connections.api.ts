import { CallerStatements } from '@berth/connections';
import { Sealer } from '@berth/db';
import { Injectable } from '@nestjs/common';
import { Handlers } from '../../core/handlers.ts';
import { Connections } from './connections.service.ts';
import { OAuthFlows } from './oauth-flows.ts';
import { OwnConnections } from './own-connections.service.ts';

@Injectable()
export class ConnectionsApi {
  constructor(
    handlers: Handlers,
    connections: Connections,
    own: OwnConnections,
    flows: OAuthFlows,
    sealer: Sealer,
  ) {
    const keys = [new CallerStatements(sealer).publicKey];
    handlers.add({
      'GET /v1/caller-keys': () => ({ keys }),
      'GET /v1/projects/:pid/connections': ({ project, query }) => connections.list(project, query),
      'PUT /v1/projects/:pid/connections/:name': ({ by, project, name, body }) =>
        connections.set(by, project, name, body),
      'DELETE /v1/projects/:pid/connections/:name': ({ by, project, name }) =>
        connections.delete(by, project, name),
      'PUT /v1/projects/:pid/connections/:name/callers/:token_id': ({ by, project, name, token_id, body }) =>
        connections.setForToken(by, project, name, token_id, body.value),
      'DELETE /v1/projects/:pid/connections/:name/callers/:token_id': ({ by, project, name, token_id }) =>
        connections.deleteForToken(by, project, name, token_id),
      'GET /v1/me/connections': ({ by, query }) => own.list(by, query),
      'GET /v1/me/connections/:id': ({ by, id, query }) => own.get(by, id, query),
      'PUT /v1/me/connections/:id': ({ by, id, body }) => own.connect(by, id, body),
      'DELETE /v1/me/connections/:id': ({ by, id }) => own.disconnect(by, id),
      'POST /v1/me/connections/:id/authorize': ({ by, id, body }) => flows.begin(by, id, body),
      'POST /v1/me/connections/finish': ({ by, body }) => flows.finish(by, new URL(body.url)),
    });
  }
}
