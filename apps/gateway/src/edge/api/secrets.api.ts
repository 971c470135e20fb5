import { Injectable } from '@nestjs/common';
import { SecretList } from '../../accounts/secrets/secret-list.ts';
import { Secrets } from '../../accounts/secrets/secrets.service.ts';
import { Handlers } from '../../core/handlers.ts';
import { requireWholeTenant } from '../../core/permission-checks.ts';

@Injectable()
export class SecretsApi {
  constructor(handlers: Handlers, secrets: Secrets, lists: SecretList) {
    handlers.add({
      'GET /v1/projects/:pid/secrets': ({ by, project }) => lists.ofProject(by, project),
      'PUT /v1/projects/:pid/secrets/:name': ({ by, project, name, body }) =>
        secrets.set(by, project, name, body),
      'DELETE /v1/projects/:pid/secrets/:name': ({ by, project, name }) => secrets.delete(by, project, name),
      'GET /v1/tenants/:tid/secrets': ({ by, tid }) => {
        requireWholeTenant(by);
        return lists.ofTenant(by, tid);
      },
      'PUT /v1/tenants/:tid/secrets/:name': ({ by, tid, name, body }) => {
        requireWholeTenant(by);
        return secrets.set(by, { tenantId: tid }, name, body);
      },
      'DELETE /v1/tenants/:tid/secrets/:name': ({ by, tid, name }) => {
        requireWholeTenant(by);
        return secrets.delete(by, { tenantId: tid }, name);
      },
    });
  }
}
