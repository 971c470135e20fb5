import { pageOf } from '../api/common.ts';
import { Secret, SetSecret, SetSharedSecret } from '../api/secrets.ts';
import { operations } from './operation.ts';

export const SECRETS = operations({
  'GET /v1/projects/:pid/secrets': {
    id: 'secrets_list',
    summary: "List the project's secrets and the tenant's shared ones",
    permission: 'read',
    reply: pageOf(Secret),
  },
  'PUT /v1/projects/:pid/secrets/:name': {
    id: 'secrets_set',
    summary: "Set a project's secret",
    permission: 'secrets:write',
    body: SetSecret,
    reply: Secret,
  },
  'DELETE /v1/projects/:pid/secrets/:name': {
    id: 'secrets_delete',
    summary: "Delete a project's secret",
    permission: 'secrets:write',
  },
  'GET /v1/tenants/:tid/secrets': {
    id: 'secrets_listShared',
    summary: "List the tenant's shared secrets",
    permission: 'read',
    reply: pageOf(Secret),
  },
  'PUT /v1/tenants/:tid/secrets/:name': {
    id: 'secrets_setShared',
    summary: "Set a secret that the tenant's projects share",
    permission: 'secrets:write',
    body: SetSharedSecret,
    reply: Secret,
  },
  'DELETE /v1/tenants/:tid/secrets/:name': {
    id: 'secrets_deleteShared',
    summary: 'Delete a shared secret',
    permission: 'secrets:write',
  },
});
