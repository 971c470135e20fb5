import { Injectable } from '@nestjs/common';
import { SecretList } from './secret-list.ts';
import { Secrets } from './secrets.service.ts';
import { Handlers } from '../../core/handlers.ts';

@Injectable()
export class SecretsApi {
  constructor(handlers: Handlers, secrets: Secrets, lists: SecretList) {
    handlers.add({
      'GET /v1/projects/:pid/secrets': ({ by, project }) => lists.ofProject(by, project),
      'PUT /v1/projects/:pid/secrets/:name': ({ by, project, name, body }) =>
        secrets.set(by, project, name, body),
      'DELETE /v1/projects/:pid/secrets/:name': ({ by, project, name }) => secrets.delete(by, project, name),
      'GET /v1/tenants/:tid/secrets': ({ by, tid }) => lists.ofTenant(by, tid),
      'PUT /v1/tenants/:tid/secrets/:name': ({ by, tid, name, body }) =>
        secrets.set(by, { tenantId: tid }, name, body),
      'DELETE /v1/tenants/:tid/secrets/:name': ({ by, tid, name }) =>
        secrets.delete(by, { tenantId: tid }, name),
    });
  }
}
