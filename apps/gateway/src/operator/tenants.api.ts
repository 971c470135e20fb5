import { Injectable } from '@nestjs/common';
import { Projects } from '../accounts/projects/projects.service.ts';
import { TenantQuotas } from '../accounts/quotas/quotas.service.ts';
import { Tenants } from '../accounts/tenants/tenants.service.ts';
import { Handlers } from '../core/handlers.ts';
import { TenantDeletion } from './tenant-deletion.ts';
import { TenantRestrictions } from './tenant-restrictions.ts';

@Injectable()
export class TenantsApi {
  constructor(
    handlers: Handlers,
    tenants: Tenants,
    deletion: TenantDeletion,
    restrictions: TenantRestrictions,
    quotas: TenantQuotas,
    projects: Projects,
  ) {
    handlers.add({
      'POST /v1/tenants': ({ by, body }) => tenants.create(by, body),
      'GET /v1/tenants': ({ by, query }) => tenants.list(by, query),
      'DELETE /v1/tenants/:tid': ({ by, tid }) => deletion.deleteTenant(by, tid),
      'POST /v1/tenants/:tid/suspend': ({ by, tid }) => restrictions.setSuspended(by, tid, true),
      'POST /v1/tenants/:tid/resume': ({ by, tid }) => restrictions.setSuspended(by, tid, false),
      'PUT /v1/tenants/:tid/processes': ({ by, tid, body }) =>
        restrictions.allowProcesses(by, tid, body.allowed),
      'GET /v1/tenants/:tid/quotas': ({ tid }) => quotas.get(tid),
      'PUT /v1/tenants/:tid/quotas': ({ by, tid, body }) => quotas.set(by, tid, body),
      'POST /v1/tenants/:tid/projects': ({ by, tid, body }) => projects.create(by, tid, body),

      'GET /v1/projects': ({ by, query }) => projects.list(by, query),
      'GET /v1/projects/:pid': ({ project }) => projects.present(project),
      'PATCH /v1/projects/:pid': ({ by, project, body }) => projects.change(by, project, body),
      'DELETE /v1/projects/:pid': ({ by, project }) => deletion.deleteProject(by, project),
      'GET /v1/projects/:pid/egress': ({ project: { egressAllow, egressCa } }) => ({
        allow: egressAllow,
        ca: egressCa,
      }),
      'PUT /v1/projects/:pid/egress': ({ by, project, body }) => projects.grantEgress(by, project, body),
    });
  }
}
