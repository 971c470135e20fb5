import { randomBytes } from 'node:crypto';
import {
  conflict,
  type CreatedWebhook,
  type CreateWebhook,
  type Delivery,
  invalid,
  isLoopbackHost,
  notFound,
  type Page,
  type PageQuery,
  type Webhook,
} from '@berth/contracts';
import { type Prisma, PrismaClient, purposeOfWebhook, Sealer, type Transaction } from '@berth/db';
import { Injectable } from '@nestjs/common';
import { audit, type ProjectOrTenant } from '../../core/audit-log.ts';
import { newId } from '../../core/ids.ts';
import { numericCursor, pageFrom, whole } from '../../core/pages.ts';
import type { Actor } from '../../core/principal.ts';
import { lockTenant } from '../../core/tenant-lock.ts';
import { TEST_EVENT } from './messages.ts';
import { type Target, type WebhookRow, WebhookSender } from './webhook-sender.ts';

const MOST_WEBHOOKS = 20;

const ownedBy = ({ id, tenantId }: ProjectOrTenant) => ({ tenantId, projectId: id ?? null });

const presentDelivery = (row: Prisma.WebhookDeliveryGetPayload<object>): Delivery => ({
  id: row.messageId,
  type: row.type,
  data: JSON.parse(row.data) as Delivery['data'],
  status: row.status,
  attempts: row.attempts,
  answer: row.answer,
  error: row.error,
  created_at: row.createdAt.toISOString(),
  tried_at: row.triedAt?.toISOString() ?? null,
});

/** Slack refuses any other body. */
const formatFor = (url: string) => (new URL(url).hostname === 'hooks.slack.com' ? 'slack' : 'json');

function check(owner: ProjectOrTenant, { url, events }: CreateWebhook): void {
  const { protocol, hostname, username, password } = new URL(url);
  if (protocol !== 'https:' && !isLoopbackHost(hostname)) throw invalid('url: must be an https URL.');
  if (username || password)
    throw invalid("url: cannot hold a user or a password. Verify the webhook's signature instead.");
  if (owner.id && events.includes('audit.entry'))
    throw invalid('events: audit.entry is for a webhook of the whole tenant, at /v1/tenants/:tid/webhooks.');
}

async function find(client: Transaction, owner: ProjectOrTenant, id: string): Promise<WebhookRow> {
  const webhook = await client.webhook.findFirst({ where: { id, ...ownedBy(owner) } });
  if (webhook) return webhook;
  throw notFound(
    owner.id
      ? "This project has no webhook with that id. The whole tenant's webhooks are listed apart."
      : "The tenant has no webhook with that id. Each project's webhooks are listed apart.",
  );
}

@Injectable()
export class Webhooks {
  constructor(
    private readonly prisma: PrismaClient,
    private readonly sealer: Sealer,
    private readonly sender: WebhookSender,
  ) {}

  async list(owner: ProjectOrTenant): Promise<Page<Webhook>> {
    const rows = await this.prisma.webhook.findMany({ where: ownedBy(owner), orderBy: { createdAt: 'asc' } });
    return whole(await Promise.all(rows.map((row) => this.#present(row))));
  }

  async create(by: Actor, owner: ProjectOrTenant, request: CreateWebhook): Promise<CreatedWebhook> {
    check(owner, request);
    const { url, format = formatFor(url) } = request;
    const [id, events, { origin }] = [newId(), [...new Set(request.events)], new URL(url)];
    const target: Target = { url, secret: `whsec_${randomBytes(32).toString('base64')}` };
    const sealed = await this.sealer.seal(purposeOfWebhook({ id }), JSON.stringify(target));
    const row = await this.prisma.$transaction(async (tx) => {
      await lockTenant(tx, owner.tenantId);
      if ((await tx.webhook.count({ where: ownedBy(owner) })) >= MOST_WEBHOOKS)
        throw conflict(`There are ${MOST_WEBHOOKS} webhooks here already. Delete one.`);
      const created = await tx.webhook.create({
        data: { id, ...ownedBy(owner), sealed, origin, events, format },
      });
      await audit(tx, by, owner, {
        action: 'webhook.create',
        target: `webhook:${id}`,
        details: { origin, events, format },
      });
      return created;
    });
    return { ...(await this.#present(row)), secret: target.secret };
  }

  async delete(by: Actor, owner: ProjectOrTenant, id: string): Promise<void> {
    await this.prisma.$transaction(async (tx) => {
      const { origin, events } = await find(tx, owner, id);
      await tx.webhook.deleteMany({ where: { id } });
      await audit(tx, by, owner, {
        action: 'webhook.delete',
        target: `webhook:${id}`,
        details: { origin, events },
      });
    });
  }

  /** Bypasses the queue. If the test succeeds, deliveries that wait for a retry are sent at once. */
  async test(owner: ProjectOrTenant, id: string): Promise<Delivery> {
    const webhook = await find(this.prisma, owner, id);
    const { slug } = await this.prisma.tenant.findUniqueOrThrow({ where: { id: owner.tenantId } });
    const project = owner.id ? await this.prisma.project.findUnique({ where: { id: owner.id } }) : null;
    const messageId = `msg_${randomBytes(16).toString('hex')}`;
    const message = {
      messageId,
      type: TEST_EVENT,
      data: JSON.stringify({ tenant: slug, project: project?.slug, project_id: project?.id }),
      createdAt: new Date(),
    };
    const attempted = await (await this.sender.to(webhook))(message);
    const status = attempted.error ? 'failed' : 'delivered';
    const row = await this.prisma.webhookDelivery.create({
      data: { ...message, ...attempted, webhookId: id, status, attempts: 1, triedAt: new Date() },
    });
    const isBackingOff = { deliveries: { some: { status: 'pending', attempts: { gt: 0 } } } } as const;
    if (!attempted.error)
      await this.prisma.webhook.updateMany({ where: { id, ...isBackingOff }, data: { dueAt: new Date() } });
    return presentDelivery(row);
  }

  async deliveries(owner: ProjectOrTenant, id: string, query: PageQuery): Promise<Page<Delivery>> {
    await find(this.prisma, owner, id);
    const rows = await this.prisma.webhookDelivery.findMany({
      where: { webhookId: id, id: { lt: numericCursor(query, Number.MAX_SAFE_INTEGER) } },
      orderBy: { id: 'desc' },
      take: query.limit + 1,
    });
    return pageFrom(rows, query, 'id', presentDelivery);
  }

  async #present({ id, origin, events, format, createdAt }: WebhookRow): Promise<Webhook> {
    const { webhookDelivery: deliveries } = this.prisma;
    const pending = await deliveries.count({ where: { webhookId: id, status: 'pending' } });
    const first = await deliveries.findFirst({
      where: { webhookId: id, status: 'pending', attempts: { gt: 0 } },
      orderBy: { id: 'asc' },
    });
    const last =
      first ??
      (await deliveries.findFirst({
        where: { webhookId: id, attempts: { gt: 0 } },
        orderBy: { id: 'desc' },
      }));
    const described = { events, format } as Pick<Webhook, 'events' | 'format'>;
    return {
      id,
      origin,
      ...described,
      pending,
      last: last && presentDelivery(last),
      created_at: createdAt.toISOString(),
    };
  }
}
