import type { Settings } from '@berth/contracts';
import { type Prisma, PrismaClient, purposeOfWebhook, Sealer } from '@berth/db';
import { Inject, Injectable } from '@nestjs/common';
import { Webhook as Signer } from 'standardwebhooks';
import { SETTINGS } from '../../core/dependencies.ts';
import { explainFailure, Outbound } from '../../core/outbound.ts';
import { bodyOf, type Message } from './messages.ts';

export type WebhookRow = Prisma.WebhookGetPayload<object>;

export interface Target {
  url: string;
  secret: string;
}

/** The response body is not kept: it would let a tenant read from a private address that its egress grant allows. */
export interface AttemptResult {
  answer: number | null;
  error: string | null;
}

/** Signs and posts, under the egress rules of the webhook's project or tenant. */
@Injectable()
export class WebhookSender {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly prisma: PrismaClient,
    private readonly sealer: Sealer,
    private readonly outbound: Outbound,
  ) {}

  async to(
    webhook: WebhookRow,
  ): Promise<(message: Message & { messageId: string }) => Promise<AttemptResult>> {
    const { tenantId, projectId, sealed, format } = webhook;
    const opened = await this.sealer.unseal(purposeOfWebhook(webhook), sealed);
    if (opened === undefined)
      return async () => ({
        answer: null,
        error: 'Its URL is under a master key that is lost. Create it again.',
      });
    const { url, secret } = JSON.parse(opened) as Target;
    const fetch = this.outbound.forProjects(
      await this.prisma.project.findMany({ where: { tenantId, id: projectId ?? undefined } }),
      { dropsBody: true },
    );
    return async (message) => {
      const [body, now] = [bodyOf(message, format, this.settings.publicUrl), new Date()];
      const headers = {
        'content-type': 'application/json',
        'user-agent': 'Berth',
        'webhook-id': message.messageId,
        'webhook-timestamp': String(Math.floor(now.getTime() / 1000)),
        'webhook-signature': new Signer(secret).sign(message.messageId, now, body),
      };
      try {
        const { ok, status } = await fetch(url, { method: 'POST', headers, body });
        const redirect = status >= 300 && status < 400 ? ' Redirects are not followed.' : '';
        return { answer: status, error: ok ? null : `It answered with status ${status}.${redirect}` };
      } catch (error) {
        return { answer: null, error: `It was not delivered: ${explainFailure(error)}` };
      }
    };
  }
}
