import { emitEvent, PrismaClient } from '@berth/db';
import type { Telemetry } from '@berth/telemetry';
import { Inject, Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { TELEMETRY } from '../core/dependencies.ts';
import { isServersFault } from '../core/request-metrics.ts';
import { RecentOutcomes, type Verdict } from './recent-outcomes.ts';

/**
 * Sends `server.failing` and `server.recovered`. Each gateway judges its own calls, and a conditional update
 * lets only one send the event.
 */
@Injectable()
export class ServerHealth {
  readonly #servers = new LRUCache<string, RecentOutcomes>({ max: 100_000 });
  /** So that verdicts are stored in the order in which they were given. */
  #storing = Promise.resolve();

  constructor(
    private readonly prisma: PrismaClient,
    @Inject(TELEMETRY) private readonly telemetry: Telemetry,
  ) {}

  /** Records a finished tool call. Refusals and callers' mistakes are ignored. */
  note(projectId: string, slug: string, errorType: string | undefined): void {
    if (errorType !== undefined && !isServersFault(errorType)) return;
    const key = `${projectId} ${slug}`;
    const recent = this.#servers.get(key) ?? new RecentOutcomes();
    if (!this.#servers.has(key)) this.#servers.set(key, recent);
    const verdict = errorType === undefined ? recent.succeeded() : recent.failed();
    if (!verdict) return;
    this.#storing = this.#storing
      .then(() => this.#store(projectId, slug, verdict))
      .catch((err: unknown) => {
        recent.forgetVerdict();
        this.telemetry.log.warn({ err }, "could not store a server's health");
      });
  }

  async #store(projectId: string, slug: string, verdict: Verdict): Promise<void> {
    const isFailing = verdict !== 'recovered';
    const where = { projectId, slug, failingSince: isFailing ? null : { not: null } };
    const server = await this.prisma.server.findFirst({
      where,
      select: { updatedAt: true, project: { select: { id: true, tenantId: true } } },
    });
    if (!server) return;
    await this.prisma.$transaction(async (tx) => {
      const data = { failingSince: isFailing ? new Date() : null, updatedAt: server.updatedAt };
      if ((await tx.server.updateMany({ where, data })).count === 0) return;
      await emitEvent(tx, server.project, isFailing ? 'server.failing' : 'server.recovered', {
        server: slug,
        ...(isFailing && verdict),
      });
    });
  }
}
