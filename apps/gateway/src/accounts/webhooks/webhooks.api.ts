import { Injectable } from '@nestjs/common';
import { Handlers } from '../../core/handlers.ts';
import { Webhooks } from './webhooks.service.ts';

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
      'GET /v1/tenants/:tid/webhooks': ({ tid }) => webhooks.list({ tenantId: tid }),
      'POST /v1/tenants/:tid/webhooks': ({ by, tid, body }) => webhooks.create(by, { tenantId: tid }, body),
      'DELETE /v1/tenants/:tid/webhooks/:id': ({ by, tid, id }) => webhooks.delete(by, { tenantId: tid }, id),
      'POST /v1/tenants/:tid/webhooks/:id/test': ({ tid, id }) => webhooks.test({ tenantId: tid }, id),
      'GET /v1/tenants/:tid/webhooks/:id/deliveries': ({ tid, id, query }) =>
        webhooks.deliveries({ tenantId: tid }, id, query),
    });
  }
}
