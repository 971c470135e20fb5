import { Changes, type Cluster, CoherentCache } from '@berth/cluster';
import {
  channels,
  type Compose,
  type Manifest,
  membersOf,
  OUTDATED,
  parseExact,
  type Quotas,
  Recording,
  type ServerSettings,
} from '@berth/contracts';
import type { Prisma, PrismaClient } from '@berth/db';
import type { Telemetry } from '@berth/telemetry';
import { Injectable } from '@nestjs/common';
import { subject } from '../access/subjects.ts';
import { composedManifest, membersIn } from '../composed/composition.ts';
import { Given } from '../dependencies.ts';
import type { OwnedProject } from '../projects/projects.service.ts';
import { Scrubbers } from '../secrets/scrubbers.ts';
import { LISTS, type LiveServer, offerOf, routeOf } from './live-server.ts';

const WITH_OWNERS = {
  project: { select: { id: true, slug: true, revision: true, recording: true, tenant: true } },
  liveVersion: { omit: { vars: true } },
} as const;
type ServerRow = Prisma.ServerGetPayload<{ include: typeof WITH_OWNERS }>;

@Injectable()
export class LiveServers {
  readonly #routes: CoherentCache<LiveServer>;

  constructor(
    @Given('prisma') private readonly prisma: PrismaClient,
    @Given('cluster') private readonly cluster: Cluster,
    @Given('telemetry') private readonly telemetry: Telemetry,
    private readonly scrubbers: Scrubbers,
    changes: Changes,
  ) {
    this.#routes = new CoherentCache<LiveServer>(
      changes,
      { max: 10_000, dependsOn: ({ dependsOn }) => dependsOn },
      (route) => this.#load(route),
    );
  }

  at(route: string): Promise<LiveServer | undefined> {
    return this.#routes.get(route);
  }

  /** As if that version were live. */
  atVersion(route: string, number: number | undefined): Promise<LiveServer | undefined> {
    return this.#load(route, number);
  }

  /** Those that a composed server names, by slug. Their own members are not read, so none can wait for itself. */
  async membersOf(projectId: string, compose: Compose): Promise<Map<string, LiveServer>> {
    const rows = await this.prisma.server.findMany({
      where: { projectId, slug: { in: membersOf(compose).map(({ slug }) => slug) } },
      include: WITH_OWNERS,
    });
    const servers = await Promise.all(
      rows.flatMap((row) => (row.liveVersion ? [this.#asLive(row, row.liveVersion)] : [])),
    );
    return new Map(servers.map((server) => [server.slug, server]));
  }

  /** Tells workers, gateways and connected clients, in that order, that another version or none is live. */
  async announceChange(project: OwnedProject, server: { id: string; slug: string }): Promise<void> {
    const { bus } = this.cluster;
    // The change is committed. Sandboxes that miss this end when idle, and clients can list again.
    const missed = (err: unknown) => this.telemetry.log.warn({ err }, "could not announce a server's change");
    await bus.publish(OUTDATED, { projectId: project.id, serverId: server.id }).catch(missed);
    await this.#routes.invalidate(routeOf(project, server.slug));
    const tell = (id: string) =>
      Promise.all(
        LISTS.map((list) =>
          bus.publish(channels.serverEvents(project.id, id), {
            method: `notifications/${list}/list_changed`,
          }),
        ),
      );
    await tell(server.id).catch(missed);
    await this.#composedOf(project.id, server.slug)
      .then((ids) => Promise.all(ids.map(tell)))
      .catch(missed);
  }

  async #composedOf(projectId: string, slug: string): Promise<string[]> {
    const versions = await this.prisma.version.findMany({
      where: { liveOf: { projectId }, settings: { contains: '"compose":' } },
      select: { serverId: true, settings: true },
    });
    return versions.flatMap(({ serverId, settings }) => {
      const { compose } = JSON.parse(settings) as ServerSettings;
      return compose && membersOf(compose).some((member) => member.slug === slug) ? [serverId] : [];
    });
  }

  async #load(route: string, number?: number): Promise<LiveServer | undefined> {
    const [, tenant, project, slug] = /^([a-z0-9-]+)\/([a-z0-9-]+)\/([a-z0-9-]+)$/.exec(route) ?? [];
    if (!slug) return undefined;
    const row = await this.prisma.server.findFirst({
      where: { slug, project: { slug: project, tenant: { slug: tenant } } },
      include: WITH_OWNERS,
    });
    const version =
      row && number
        ? await this.prisma.version.findFirst({ where: { serverId: row.id, number }, omit: { vars: true } })
        : row?.liveVersion;
    if (!row || !version) return undefined;
    const server = await this.#asLive(row, version);
    const { compose } = server.settings;
    if (!compose) return server;

    const members = membersIn(compose, await this.membersOf(row.projectId, compose));
    const routes = membersOf(compose).map((member) => routeOf(row.project, member.slug));
    const offer = offerOf(composedManifest(slug, compose, members), server.settings);
    return { ...server, ...offer, members, dependsOn: [...server.dependsOn, ...routes] };
  }

  async #asLive(row: ServerRow, version: NonNullable<ServerRow['liveVersion']>): Promise<LiveServer> {
    const { id: tenantId, suspendedAt, quotas } = row.project.tenant;
    const owner = { id: row.projectId, tenantId, revision: row.project.revision };
    const settings = JSON.parse(version.settings) as ServerSettings;
    return {
      id: row.id,
      slug: row.slug,
      route: routeOf(row.project, row.slug),
      project: owner,
      sampleRate: Recording.parse(row.project.recording).sample_rate,
      paused: row.paused,
      issuer: settings.identity_provider?.issuer ?? row.firstIssuer ?? undefined,
      secrets: await this.scrubbers.of(owner),
      tenant: { suspended: suspendedAt !== null, quotas: quotas as Quotas },
      dependsOn: [subject.tenant(tenantId), subject.project(row.projectId)],
      versionId: version.id,
      version: version.number,
      ...offerOf(parseExact(version.manifest) as Manifest, settings),
    };
  }
}
