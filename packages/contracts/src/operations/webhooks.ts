import { pageOf } from '../api/common.ts';
import { CreatedWebhook, CreateWebhook, Delivery, Webhook } from '../api/webhooks.ts';
import { operations, paged } from './operation.ts';

const CREATE = { permission: 'manage', body: CreateWebhook, reply: CreatedWebhook, status: 201 } as const;
const TEST = {
  summary: 'Send a test event now, and see how it went',
  permission: 'manage',
  reply: Delivery,
} as const;
const DELIVERIES = {
  summary: "List a webhook's deliveries, newest first",
  permission: 'read',
  ...paged(Delivery),
} as const;

export const WEBHOOKS = operations({
  'GET /v1/projects/:pid/webhooks': {
    id: 'webhooks_list',
    summary: "List the project's webhooks",
    permission: 'read',
    reply: pageOf(Webhook),
  },
  'POST /v1/projects/:pid/webhooks': {
    id: 'webhooks_create',
    summary: "Send the project's events to a URL",
    ...CREATE,
  },
  'DELETE /v1/projects/:pid/webhooks/:id': {
    id: 'webhooks_delete',
    summary: 'Delete a webhook, with the deliveries that wait',
    permission: 'manage',
  },
  'POST /v1/projects/:pid/webhooks/:id/test': { id: 'webhooks_test', ...TEST },
  'GET /v1/projects/:pid/webhooks/:id/deliveries': { id: 'webhooks_deliveries', ...DELIVERIES },
  'GET /v1/tenants/:tid/webhooks': {
    id: 'tenantWebhooks_list',
    summary: "List the whole tenant's webhooks",
    permission: 'read',
    reply: pageOf(Webhook),
  },
  'POST /v1/tenants/:tid/webhooks': {
    id: 'tenantWebhooks_create',
    summary: "Send the whole tenant's events to a URL",
    ...CREATE,
  },
  'DELETE /v1/tenants/:tid/webhooks/:id': {
    id: 'tenantWebhooks_delete',
    summary: 'Delete a webhook, with the deliveries that wait',
    permission: 'manage',
  },
  'POST /v1/tenants/:tid/webhooks/:id/test': { id: 'tenantWebhooks_test', ...TEST },
  'GET /v1/tenants/:tid/webhooks/:id/deliveries': { id: 'tenantWebhooks_deliveries', ...DELIVERIES },
});
