import { Injectable } from '@nestjs/common';
import type { ProjectOrTenant } from '../../core/audit-log.ts';
import { Handlers } from '../../core/handlers.ts';
import { requireWholeTenant } from '../../core/permission-checks.ts';
import type { Principal } from '../../core/principal.ts';
import { Webhooks } from './webhooks.service.ts';

function ofTenant(by: Principal, tenantId: string): ProjectOrTenant {
  requireWholeTenant(by);
  return { tenantId };
}

@Injectable()
export class WebhooksApi {
  constructor(handlers: Handlers, webhooks: Webhooks) {
    handlers.add({
      'GET /v1/projects/:pid/webhooks': ({ project }) => webhooks.list(project),
      'POST /v1/projects/:pid/webhooks': ({ by, project, body }) => webhooks.create(by, project, body),
      'DELETE /v1/projects/:pid/webhooks/:id': ({ by, project, id }) => webhooks.delete(by, project, id),
      'POST /v1/projects/:pid/webhooks/:id/test': ({ project, id }) => webhooks.test(project, id),
      'GET /v1/projects/:pid/webhooks/:id/deliveries': ({ project, id, query }) =>
        webhooks.deliveries(project, id, query),
      'GET /v1/tenants/:tid/webhooks': ({ by, tid }) => webhooks.list(ofTenant(by, tid)),
      'POST /v1/tenants/:tid/webhooks': ({ by, tid, body }) => webhooks.create(by, ofTenant(by, tid), body),
      'DELETE /v1/tenants/:tid/webhooks/:id': ({ by, tid, id }) => webhooks.delete(by, ofTenant(by, tid), id),
      'POST /v1/tenants/:tid/webhooks/:id/test': ({ by, tid, id }) => webhooks.test(ofTenant(by, tid), id),
      'GET /v1/tenants/:tid/webhooks/:id/deliveries': ({ by, tid, id, query }) =>
        webhooks.deliveries(ofTenant(by, tid), id, query),
    });
  }
}
