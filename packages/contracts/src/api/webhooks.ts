import { z } from 'zod';
import { Timestamp } from './common.ts';

export const WebhookEvent = z.enum([
  'server.failing',
  'server.recovered',
  'task.failed',
  'exception.new',
  'approval.requested',
  'remote.changed',
  'quota.near',
  'audit.entry',
]);
export type WebhookEvent = z.infer<typeof WebhookEvent>;

const Format = z.enum(['json', 'slack']);

export const CreateWebhook = z.strictObject({
  url: z.url({ protocol: /^https?$/, error: 'must be an https URL' }).max(2000),
  events: z.array(WebhookEvent).min(1).max(64).describe("`audit.entry` is only for a tenant's webhook"),
  format: Format.optional().describe("Defaults to `slack` for Slack's own URLs, and to `json` for any other"),
});
export type CreateWebhook = z.infer<typeof CreateWebhook>;

export const Delivery = z.object({
  id: z.string().describe('Its header `webhook-id`'),
  type: z.string(),
  data: z.record(z.string(), z.unknown()),
  status: z.enum(['pending', 'delivered', 'failed']),
  attempts: z.int(),
  answer: z.int().nullable().describe('The HTTP status of the latest attempt'),
  error: z.string().nullable(),
  created_at: Timestamp,
  tried_at: Timestamp.nullable(),
});
export type Delivery = z.infer<typeof Delivery>;

export const Webhook = z.object({
  id: z.string(),
  origin: z.string().describe('Of its URL. The rest is not shown again, since it is often a secret'),
  events: z.array(WebhookEvent),
  format: Format,
  pending: z.int().describe('Deliveries that wait'),
  last: Delivery.nullable().describe('The one that was tried last'),
  created_at: Timestamp,
});
export type Webhook = z.infer<typeof Webhook>;

export const CreatedWebhook = Webhook.extend({
  secret: z.string().describe('Verifies its signatures. It is shown once'),
});
export type CreatedWebhook = z.infer<typeof CreatedWebhook>;
