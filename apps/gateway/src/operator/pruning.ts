import type { Settings } from '@berth/contracts';
import { ProjectData } from '@berth/data';
import { FINISHED, PrismaClient } from '@berth/db';
import type { Telemetry } from '@berth/telemetry';
import { Inject, Injectable } from '@nestjs/common';
import { today } from '../accounts/quotas/daily-counts.ts';
import { inBatches } from '../core/batched-deletes.ts';
import { PeriodicJobs } from '../core/periodic-jobs.ts';
import { SETTINGS, TELEMETRY } from '../core/dependencies.ts';

const DELIVERIES_KEPT_MS = 7 * 24 * 3600_000;
const LONGEST_PAUSE_MS = 600_000;
const SHORTEST_PAUSE_MS = 1000;

/** Deletes what has been kept for long enough. Any number of gateways may do it at once. */
@Injectable()
export class Pruning {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly prisma: PrismaClient,
    private readonly tables: ProjectData,
    @Inject(TELEMETRY) private readonly telemetry: Telemetry,
    jobs: PeriodicJobs,
  ) {
    const { trace_retention_ms, task_retention_ms } = this.settings.limits;
    const pause = Math.min(LONGEST_PAUSE_MS, trace_retention_ms, task_retention_ms);
    jobs.repeat(Math.max(SHORTEST_PAUSE_MS, pause), 'prune', () => this.#prune(), 'error');
  }

  async #prune(): Promise<void> {
    const { limits } = this.settings;
    const ago = (ms: number) => new Date(Math.max(0, Date.now() - ms));
    await this.telemetry.traces.prune(ago(limits.trace_retention_ms));
    await this.telemetry.traces.dropOrphans();
    const finishedAt = { lt: ago(limits.task_retention_ms) };
    await inBatches((limit) =>
      this.prisma.task.deleteMany({ where: { status: { in: FINISHED }, finishedAt }, limit }),
    );
    await inBatches((limit) => this.prisma.keyedCall.deleteMany({ where: { seenAt: finishedAt }, limit }));
    await this.prisma.slowTool.deleteMany({ where: { seenAt: { lt: ago(limits.trace_retention_ms) } } });
    await this.prisma.session.deleteMany({ where: { seenAt: { lt: ago(limits.session_idle_ms) } } });
    const past = { lt: new Date() };
    await this.prisma.login.deleteMany({ where: { expiresAt: past } });
    const isOld = { status: { not: 'pending' }, createdAt: { lt: ago(DELIVERIES_KEPT_MS) } } as const;
    await inBatches((limit) => this.prisma.webhookDelivery.deleteMany({ where: isOld, limit }));
    await this.prisma.seenLabel.deleteMany({ where: { until: past } });
    await this.prisma.link.deleteMany({ where: { expiresAt: past } });
    await this.prisma.oauthRecord.deleteMany({ where: { expiresAt: past } });
    await this.prisma.grant.deleteMany({ where: { expiresAt: past } });
    await this.prisma.registeredClient.deleteMany({ where: { expiresAt: past } });
    await this.prisma.throttle.deleteMany({ where: { expire: past } });
    await this.prisma.dailyCount.deleteMany({ where: { day: { lt: today() } } });
    await this.prisma.token.deleteMany({ where: { revokedAt: { lt: ago(limits.trace_retention_ms) } } });
    await this.prisma.functionCount.deleteMany({ where: { endsAt: past } });
    await this.tables.dropOrphans();
  }
}
