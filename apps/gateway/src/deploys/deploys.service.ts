import { hash } from 'node:crypto';
import type { Cluster } from '@berth/cluster';
import {
  channels,
  type DeployedServer,
  type DeployServer,
  DeploySettings,
  type ExposedServer,
  type InspectUpload,
  invalid,
  type Page,
  type Server,
  type Settings,
  type WorkerLink,
} from '@berth/contracts';
import { type Prisma, PrismaClient, type Transaction } from '@berth/db';
import { objectOf } from '@berth/exact-json';
import { accessOf, connectionsOf } from '@berth/server-model';
import { Inject, Injectable } from '@nestjs/common';
import { lockQuotas } from '../accounts/quotas/quotas.service.ts';
import { audit } from '../core/audit-log.ts';
import { CLUSTER, SETTINGS, WORKER } from '../core/dependencies.ts';
import { newId } from '../core/ids.ts';
import type { OwnedProject } from '../core/owned-project.ts';
import { whole } from '../core/pages.ts';
import { type Actor, callerOf, isAgent } from '../core/principal.ts';
import type { Draft, Kind, VersionPlan } from '../kinds/kind.ts';
import { Kinds } from '../kinds/kinds.ts';
import { DeployChecks } from '../servers/deploy-checks.ts';
import { LiveServers } from '../servers/live-servers.ts';
import { checkReplaces } from '../servers/replaces.ts';
import { keptServerRestrictions, restrictionsInForce } from '../servers/restrictions.ts';
import { howItRuns, isPaused, Servers, WITH_SUMMARY } from '../servers/servers.service.ts';
import { SlowTools } from '../servers/slow-tools.ts';
import { packBundle } from '../servers/sources.ts';
import { summaryOf } from '../servers/version-summary.ts';
import { DeployReports, refusalOf } from './reports/deploy-reports.ts';
import { withPerCallerState, refuseForgottenConnection, runtimeOf } from './runtime-settings.ts';

/** The first issuer to reach a server, directly or through a composed one, is the one whose callers keep their plain ids there. */
async function noteIssuer(
  tx: Transaction,
  { project, slug, settings }: Draft,
  members: string[],
): Promise<void> {
  if (!settings.identity_provider) return;
  await tx.$executeRaw`
    UPDATE servers SET first_issuer = ${settings.identity_provider.issuer}
    WHERE project_id = ${project.id} AND slug = ANY (${[slug, ...members]}) AND first_issuer IS NULL`;
}

function binariesOf({ binary_files = {} }: DeployServer) {
  const digests = Object.entries(binary_files).map(
    ([path, bytes]) => [path, hash('sha256', Buffer.from(bytes, 'base64'))] as const,
  );
  return (
    digests.length > 0 && {
      binary_paths: Object.keys(binary_files),
      binary_digests: Object.fromEntries(digests),
    }
  );
}

@Injectable()
export class Deploys {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly prisma: PrismaClient,
    @Inject(WORKER) private readonly worker: WorkerLink,
    @Inject(CLUSTER) private readonly cluster: Cluster,
    private readonly checks: DeployChecks,
    private readonly kinds: Kinds,
    private readonly reports: DeployReports,
    private readonly servers: Servers,
    private readonly live: LiveServers,
    private readonly slowTools: SlowTools,
  ) {}

  /** Nothing is stored until the upload has been seen to start, so a bad one leaves the live version alone. */
  async deploy(
    by: Actor,
    project: OwnedProject,
    { closed, ...given }: DeployServer & { closed?: boolean },
    onProgress: (line: string) => void = () => {},
  ): Promise<DeployedServer> {
    const kind = this.kinds.askedFor(given);
    if (given.definitions !== undefined && !kind.pinning)
      throw invalid('definitions: are only for a remote server. Leave them out.');
    const request = withPerCallerState((await kind.prepare?.(by, project, given)) ?? given);
    const runtime = runtimeOf(kind, request);
    await this.checks.check(project, { ...request, runtime });
    const restrictions = async (client: Transaction) => {
      const live = await client.version.findFirst({
        where: { liveOf: { projectId: project.id, slug: request.slug } },
      });
      checkReplaces(request, live?.id ?? null);
      const inForce = live ? await restrictionsInForce(client, live) : undefined;
      refuseForgottenConnection(kind, request, inForce?.live.settings);
      return keptServerRestrictions(request, inForce, !kind.withMembers);
    };
    const asked = Object.fromEntries(
      Object.entries(request).filter(([key]) => key in DeploySettings.shape),
    ) as DeploySettings;
    const plan: VersionPlan = {
      project,
      versionId: newId(),
      slug: request.slug,
      vars: request.vars,
      settings: { ...asked, runtime, ...(await restrictions(this.prisma)) },
      byAgent: isAgent(by, project),
      by,
    };
    const source = kind.source.parse(objectOf(request)[kind.field]);
    const unsubscribe = await this.cluster.bus.subscribe(
      channels.deployProgress(project.id, plan.versionId),
      onProgress,
    );
    const draft = await kind.build(source, plan, request).finally(unsubscribe);
    draft.upload = { ...draft.upload, ...binariesOf(request) };
    const { slug, vars, manifest, settings, build } = draft;
    const { report, serverId, next } = await this.reports.on(project, slug, draft);
    if (request.strict && report.breaking) throw refusalOf(report);
    const paused = await isPaused(this.prisma, project, slug);
    const warnings = [
      ...(paused ? [`"${slug}" is paused, and takes no requests until the operator resumes it.`] : []),
      ...build.warnings,
      ...manifest.warnings,
      ...(await this.checks.warnings(by, project, { ...settings, vars, files: request.files })),
      ...(settings.state === 'stateless' && runtime === 'process'
        ? [
            'A process keeps files, so it cannot be stateless. Each caller gets one of their own; `shared` gives all the same one.',
          ]
        : []),
      ...report.clients,
      ...report.policy,
      ...settings.long_running
        .filter((name) => !manifest.tools.some((tool) => tool.name === name))
        .map((name) => `long_running names "${name}", and the server has no such tool.`),
      ...(serverId ? await this.slowTools.suggestions(serverId, manifest, settings) : []),
    ];
    const server = request.dry_run
      ? {
          id: serverId,
          ...this.servers.describe(
            project,
            slug,
            { id: plan.versionId, number: next, kind: kind.name },
            summaryOf(draft),
          ),
          paused,
          updated_at: new Date().toISOString(),
        }
      : await this.store(by, kind, draft, async (tx, { id, lastVersion }) => {
          // Another deploy may have gone live, or added a restriction, while this one was built.
          Object.assign(settings, await restrictions(tx));
          if (closed && lastVersion === 1)
            await tx.server.update({ where: { id }, data: { policy: { allow: {} } } });
        });
    return { ...server, ...howItRuns(draft), dry_run: request.dry_run, warnings, report };
  }

  async inspect(by: Actor, project: OwnedProject, upload: InspectUpload): Promise<Page<ExposedServer>> {
    await this.checks.check(project, upload);
    return whole(
      await this.worker.exposedServers({
        ...upload,
        ...accessOf(upload),
        deployer: callerOf(by, project),
        tenantId: project.tenantId,
        projectId: project.id,
        keyId: newId(),
        byAgent: isAgent(by, project),
      }),
    );
  }

  /** Makes a draft the live version. `alongside` shares the transaction, and sees the server before the switch. */
  async store(
    by: Actor,
    kind: Kind,
    draft: Draft,
    alongside?: (tx: Transaction, server: Prisma.ServerGetPayload<object>) => Promise<void>,
  ): Promise<Server> {
    const { project, versionId, slug, vars, settings, byAgent, manifest, build } = draft;
    const members = draft.members?.map(({ server }) => server.slug) ?? [];
    const projectId = project.id;
    const bundle = await packBundle(build, draft.upload);

    const row = await this.prisma.$transaction(async (tx) => {
      const checkQuotas = await lockQuotas(tx, project.tenantId, this.settings.limits);
      const paused = await isPaused(tx, project, slug);
      const connections = connectionsOf(settings);
      const hadConnections = connections.length > 0 || undefined;
      const server = await tx.server.upsert({
        where: { projectId_slug: { projectId, slug } },
        create: { id: newId(), projectId, slug, lastVersion: 1, paused, hadConnections },
        update: { lastVersion: { increment: 1 }, hadConnections },
      });
      await alongside?.(tx, server);
      await this.checks.checkVariableLimits(tx, project, vars);
      await noteIssuer(tx, draft, members);
      await tx.version.createMany({
        data: {
          id: versionId,
          serverId: server.id,
          number: server.lastVersion,
          kind: kind.name,
          members,
          connections,
          installId: build.installId,
          settings: JSON.stringify(settings),
          manifest: JSON.stringify(manifest),
          summary: JSON.stringify(summaryOf(draft)),
          vars: JSON.stringify(vars),
          byAgent,
          createdBy: by.actor,
          createdByName: by.name,
        },
      });
      await tx.bundle.createMany({ data: { versionId, ...bundle } });
      // The install is now kept for as long as a version uses it.
      if (build.installId)
        await tx.install.update({ where: { id: build.installId }, data: { keptUntil: new Date(0) } });
      await checkQuotas({
        adds: server.lastVersion === 1 ? 'servers' : undefined,
        serverId: server.id,
        perMinute: settings.rate_limit.per_caller_per_minute,
      });
      await audit(tx, by, project, {
        action: 'server.deploy',
        target: `server:${slug}`,
        details: {
          version: server.lastVersion,
          auth: settings.auth,
          ...(build.package && { package: build.package }),
        },
      });
      return tx.server.update({
        where: { id: server.id },
        data: { liveVersionId: versionId },
        include: WITH_SUMMARY,
      });
    });
    await this.live.announceChange(project, row);
    return await this.servers.present(project, row);
  }
}
