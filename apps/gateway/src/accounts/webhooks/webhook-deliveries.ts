import type { Cluster, JobConsumer, JobQueue } from '@berth/cluster';
import { PrismaClient } from '@berth/db';
import { Inject, Injectable, type OnModuleDestroy } from '@nestjs/common';
import { PeriodicJobs } from '../../core/periodic-jobs.ts';
import { CLUSTER } from '../../core/dependencies.ts';
import { WebhookSender } from './webhook-sender.ts';

const SWEEP_MS = 1000;
const AT_ONCE = 16;
/** Longer than a request's timeout. If a gateway dies, another takes over when the lease has expired. */
const LEASE_MS = 10_000;
/** After this long, other webhooks get their turn. */
const TURN_MS = 5000;
const BATCH = 100;
const BACKOFF_SECONDS = [1, 5, 30, 120, 600, 1800, 3600];
const GIVE_UP_MS = 24 * 3600_000;

const inMs = (ms: number) => new Date(Date.now() + ms);

/** Sends each webhook's deliveries in order. They are stored as rows; a queue job only names a webhook that has some. */
@Injectable()
export class WebhookDeliveries implements OnModuleDestroy {
  /** Opened when it is first needed: on PostgreSQL a queue takes connections, and polls. */
  #queue: JobQueue | undefined;
  #consumer: JobConsumer | undefined;
  #isClosing = false;

  constructor(
    private readonly prisma: PrismaClient,
    @Inject(CLUSTER) private readonly cluster: Cluster,
    private readonly sender: WebhookSender,
    jobs: PeriodicJobs,
  ) {
    jobs.repeat(SWEEP_MS, "queue webhooks' deliveries", () => this.#queueDue());
  }

  async onModuleDestroy(): Promise<void> {
    this.#isClosing = true;
    await this.#consumer?.close();
  }

  async #queueDue(): Promise<void> {
    const due = await this.prisma.webhook.findMany({
      where: { dueAt: { lte: new Date() }, deliveries: { some: { status: 'pending' } } },
      select: { id: true, round: true, tenantId: true },
    });
    if (due.length === 0) return;
    this.#queue ??= await this.cluster.openQueue('webhooks');
    if (this.#isClosing) return;
    this.#consumer ??= this.#queue.consume(AT_ONCE, (id) => this.#sendSome(id));
    const byTenant = [...Map.groupBy(due, ({ tenantId }) => tenantId).values()];
    await this.#queue.add(
      byTenant.flatMap((own) => own.map(({ id, round }, rank) => ({ id, attempt: round, rank }))),
    );
  }

  async #sendSome(id: string): Promise<void> {
    const [webhook] = await this.prisma.webhook.updateManyAndReturn({
      where: { id, dueAt: { lte: new Date() } },
      data: { dueAt: inMs(LEASE_MS), round: { increment: 1 } },
    });
    if (!webhook) return;
    const postpone = async (ms: number) =>
      (
        await this.prisma.webhook.updateMany({
          where: { id, round: webhook.round },
          data: { dueAt: inMs(ms) },
        })
      ).count > 0;
    const send = await this.sender.to(webhook);
    const endsAt = Date.now() + TURN_MS;
    const where = { webhookId: id, status: 'pending' } as const;
    const next = () => this.prisma.webhookDelivery.findMany({ where, orderBy: { id: 'asc' }, take: BATCH });
    for (let batch = await next(); batch.length > 0 && Date.now() < endsAt && !this.#isClosing;) {
      const [delivery, ...rest] = batch as [(typeof batch)[number], ...typeof batch];
      if (!(await postpone(LEASE_MS))) return;
      const attempted = await send(delivery);
      const attempts = delivery.attempts + 1;
      const isLastTry =
        attempts > BACKOFF_SECONDS.length || Date.now() - delivery.createdAt.getTime() > GIVE_UP_MS;
      const failed = isLastTry && delivery.type !== 'audit.entry' ? 'failed' : 'pending';
      const status = attempted.error ? failed : 'delivered';
      await this.prisma.webhookDelivery.updateMany({
        where: { id: delivery.id },
        data: { ...attempted, status, attempts, triedAt: new Date() },
      });
      if (status === 'pending') {
        await postpone(1000 * (BACKOFF_SECONDS[attempts - 1] ?? Math.max(...BACKOFF_SECONDS)));
        return;
      }
      batch = rest.length > 0 ? rest : await next();
    }
    await postpone(0);
  }
}
