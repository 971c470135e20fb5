import type {
  DeployedServer,
  DeployServer,
  ExposedServer,
  InspectUpload,
  Page,
  Server,
  WorkerLink,
} from '@berth/contracts';
import { packText, type Prisma, type PrismaClient } from '@berth/db';
import { Injectable } from '@nestjs/common';
import type { Actor } from '../access/principal.ts';
import { audit } from '../audit/audit-log.ts';
import { Given } from '../dependencies.ts';
import { newId } from '../ids.ts';
import type { OwnedProject } from '../projects/projects.service.ts';
import { holdQuotas } from '../quotas/quotas.service.ts';
import { DeployChecks, isAgent } from './deploy-checks.ts';
import { type Draft, Drafts } from './drafts.ts';
import { LiveServers } from './live-servers.ts';
import { DeployReports, refusalOf } from './reports/deploy-reports.ts';
import { Servers } from './servers.service.ts';
import { SlowTools } from './slow-tools.ts';

@Injectable()
export class Deploys {
  constructor(
    @Given('prisma') private readonly prisma: PrismaClient,
    @Given('worker') private readonly worker: WorkerLink,
    private readonly checks: DeployChecks,
    private readonly drafts: Drafts,
    private readonly reports: DeployReports,
    private readonly servers: Servers,
    private readonly live: LiveServers,
    private readonly slowTools: SlowTools,
  ) {}

  /** Nothing is stored until the upload has been seen to start, so a bad one leaves the live version alone. */
  async deploy(by: Actor, project: OwnedProject, request: DeployServer): Promise<DeployedServer> {
    await this.checks.check(project, request);
    const draft = await this.drafts.of(by, project, request);
    const { slug, vars, manifest, settings, build } = draft;
    const { report, serverId, next } = await this.reports.on(project, slug, draft);
    if (request.strict && report.breaking) throw refusalOf(report);
    const warnings = [
      ...build.warnings,
      ...manifest.warnings,
      ...(await this.checks.warnings(by, project, vars)),
      ...report.clients,
      ...settings.long_running
        .filter((name) => !manifest.tools.some((tool) => tool.name === name))
        .map((name) => `long_running names "${name}", and the server has no such tool.`),
      ...(serverId ? await this.slowTools.suggestions(serverId, manifest, settings) : []),
    ];
    const server = request.dry_run
      ? {
          id: serverId,
          ...this.servers.describe(project, slug, { ...draft, number: next }),
          paused: false,
          updated_at: new Date().toISOString(),
        }
      : await this.store(by, project, draft);
    return { ...server, dry_run: request.dry_run, warnings, report };
  }

  async inspect(by: Actor, project: OwnedProject, upload: InspectUpload): Promise<Page<ExposedServer>> {
    await this.checks.check(project, upload);
    return {
      data: await this.worker.exposedServers({
        ...upload,
        tenantId: project.tenantId,
        projectId: project.id,
        keyId: newId(),
        byAgent: isAgent(by, project),
      }),
      next_cursor: null,
    };
  }

  /** Makes a draft the live version. `alongside` shares the transaction, and sees the server before the switch. */
  async store(
    by: Actor,
    project: OwnedProject,
    draft: Draft,
    alongside?: (tx: Prisma.TransactionClient, server: Prisma.ServerGetPayload<object>) => Promise<void>,
  ): Promise<Server> {
    const { versionId, slug, vars, settings, byAgent, manifest, build } = draft;
    const projectId = project.id;
    const [code, sourceMap, upload] = await Promise.all([
      packText(build.code),
      packText(build.sourceMap),
      packText(JSON.stringify(draft.upload)),
    ]);

    const row = await this.prisma.$transaction(async (tx) => {
      const checkQuotas = await holdQuotas(tx, project.tenantId);
      const server = await tx.server.upsert({
        where: { projectId_slug: { projectId, slug } },
        create: { id: newId(), projectId, slug, lastVersion: 1 },
        update: { lastVersion: { increment: 1 } },
      });
      await alongside?.(tx, server);
      await this.checks.checkRoom(tx, project, vars);
      await tx.version.createMany({
        data: {
          id: versionId,
          serverId: server.id,
          number: server.lastVersion,
          settings: JSON.stringify(settings),
          manifest: JSON.stringify(manifest),
          vars: JSON.stringify(vars),
          byAgent,
          createdBy: by.actor,
          createdByName: by.name,
        },
      });
      await tx.bundle.createMany({ data: { versionId, format: build.format, code, sourceMap, upload } });
      await checkQuotas({
        adds: server.lastVersion === 1 ? 'servers' : undefined,
        perMinute: settings.rate_limit.per_caller_per_minute,
      });
      await audit(tx, by, project, {
        action: 'server.deploy',
        target: `server:${slug}`,
        details: { version: server.lastVersion, auth: settings.auth },
      });
      return tx.server.update({
        where: { id: server.id },
        data: { liveVersionId: versionId },
        include: { liveVersion: true },
      });
    });
    await this.live.announceChange(project, row);
    return this.servers.present(project, row);
  }
}
