import { Module } from '@nestjs/common';
import { WebhookDeliveries } from './webhook-deliveries.ts';
import { WebhookSender } from './webhook-sender.ts';
import { WebhooksApi } from './webhooks.api.ts';
import { Webhooks } from './webhooks.service.ts';

/** Tells outside services what has happened. The database queues most events itself, by triggers. */
@Module({ providers: [WebhookDeliveries, Webhooks, WebhooksApi, WebhookSender] })
export class WebhooksModule {}
