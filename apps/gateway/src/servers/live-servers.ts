import { Changes, type Cluster, CoherentCache } from '@berth/cluster';
import {
  type Caller,
  channels,
  type Policy,
  type Manifest,
  OUTDATED,
  type Quotas,
  Recording,
  type ServerSettings,
} from '@berth/contracts';
import { type Prisma, PrismaClient } from '@berth/db';
import { parseExact } from '@berth/exact-json';
import { PERSONAL } from '@berth/scrubber';
import type { Telemetry } from '@berth/telemetry';
import { Inject, Injectable } from '@nestjs/common';
import { Scrubbers } from '../accounts/secrets/scrubbers.ts';
import { subject } from '../core/access-changes.ts';
import { CLUSTER, TELEMETRY } from '../core/dependencies.ts';
import { noSuchServer } from '../core/errors.ts';
import type { OwnedProject } from '../core/owned-project.ts';
import { LISTS, type LiveServer, offerOf, routeOf } from './live-server.ts';
import { isAllowed } from '../core/principal.ts';
import { LRUCache } from 'lru-cache';

const WITH_OWNERS = {
  project: { select: { id: true, slug: true, revision: true, recording: true, tenant: true } },
  liveVersion: { omit: { vars: true } },
} as const;
/** Callers who may use the same members share a cache entry. */
const NARROWED_KEPT = 100;

type ServerRow = Prisma.ServerGetPayload<{ include: typeof WITH_OWNERS }>;

@Injectable()
export class LiveServers {
  /** Set by `Kinds`: completes a composed server from the live versions of its members, by slug. */
  withMembers = (server: LiveServer, _members: Map<string, LiveServer>) => server;
  readonly #routes: CoherentCache<LiveServer>;
  /** By the ids of the members that are left. */
  readonly #narrowed = new WeakMap<LiveServer, LRUCache<string, LiveServer>>();

  constructor(
    private readonly prisma: PrismaClient,
    @Inject(CLUSTER) private readonly cluster: Cluster,
    @Inject(TELEMETRY) private readonly telemetry: Telemetry,
    private readonly scrubbers: Scrubbers,
    private readonly changes: Changes,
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

  async named(project: OwnedProject, slug: string): Promise<LiveServer> {
    const server = await this.at(routeOf(project, slug));
    if (!server) throw noSuchServer(slug);
    return server;
  }

  /** A composed server without the members whose policies refuse this caller. */
  seenBy(server: LiveServer, caller: Caller): LiveServer {
    const all = server.members?.map((member) => member.server) ?? [];
    const left = all.filter(({ policy }) => isAllowed(policy, caller));
    if (left.length === all.length) return server;
    const known = this.#narrowed.get(server) ?? new LRUCache<string, LiveServer>({ max: NARROWED_KEPT });
    this.#narrowed.set(server, known);
    const key = left.map(({ id }) => id).join();
    const narrowed =
      known.get(key) ?? this.withMembers(server, new Map(left.map((each) => [each.slug, each])));
    known.set(key, narrowed);
    return narrowed;
  }

  withPolicy(server: LiveServer, policy: Policy): LiveServer {
    const members = server.members?.map((member) => [member.server.slug, member.server] as const);
    return members
      ? this.withMembers({ ...server, policy, members: undefined }, new Map(members))
      : { ...server, policy };
  }

  atVersion(route: string, number: number | undefined): Promise<LiveServer | undefined> {
    return this.#load(route, number);
  }

  /** What a composed version offers with its members as they are now. Undefined for any other kind. */
  async composedManifest(
    project: OwnedProject,
    slug: string,
    { id, number, members }: { id: string; number: number; members: string[] },
  ): Promise<Manifest | undefined> {
    if (members.length === 0) return undefined;
    const route = routeOf(project, slug);
    const live = await this.at(route);
    return (live?.versionId === id ? live : await this.atVersion(route, number))?.manifest;
  }

  /** By slug. The members' own members are not loaded, so a cycle cannot deadlock. */
  async membersOf(projectId: string, slugs: string[]): Promise<Map<string, LiveServer>> {
    const rows = await this.prisma.server.findMany({
      where: { projectId, slug: { in: slugs } },
      include: WITH_OWNERS,
    });
    const servers = await Promise.all(
      rows.flatMap((row) => (row.liveVersion ? [this.#asLive(row, row.liveVersion)] : [])),
    );
    return new Map(servers.map((server) => [server.slug, server]));
  }

  /** Tells workers, gateways and connected clients, in that order, that another version or none is live. */
  async announceChange(project: OwnedProject, server: { id: string; slug: string }): Promise<void> {
    // The change is committed. Sandboxes that miss this end when idle, and clients can list again.
    await this.cluster.bus
      .publish(OUTDATED, { projectId: project.id, serverId: server.id })
      .catch(this.#missed);
    await this.#routes.invalidate(routeOf(project, server.slug));
    await this.changes.announce(subject.servers(project.tenantId));
    await this.#tellClients(project, server);
  }

  /** A policy change does not restart the server's sandboxes. */
  async announcePolicy(project: OwnedProject, server: { id: string; slug: string }): Promise<void> {
    await this.changes.announce(subject.policies(project.id));
    await this.#tellClients(project, server);
  }

  readonly #missed = (err: unknown) =>
    this.telemetry.log.warn({ err }, "could not announce a server's change");

  /** Notifies the server's clients, and those of the composed servers that include it. */
  async #tellClients(project: OwnedProject, server: { id: string; slug: string }): Promise<void> {
    const { bus } = this.cluster;
    const tell = (id: string) =>
      Promise.all(
        LISTS.map((list) =>
          bus.publish(channels.serverEvents(project.id, id), {
            method: `notifications/${list}/list_changed`,
            isDeploy: true,
          }),
        ),
      );
    await tell(server.id).catch(this.#missed);
    const where = { liveOf: { projectId: project.id }, members: { has: server.slug } };
    await this.prisma.version
      .findMany({ where, select: { serverId: true } })
      .then((versions) => Promise.all(versions.map(({ serverId }) => tell(serverId))))
      .catch(this.#missed);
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
    if (!server.hasMembers) return server;
    server.dependsOn.push(...version.members.map((member) => routeOf(row.project, member)));
    return this.withMembers(server, await this.membersOf(row.projectId, version.members));
  }

  async #asLive(row: ServerRow, version: NonNullable<ServerRow['liveVersion']>): Promise<LiveServer> {
    const { id: tenantId, suspendedAt, quotas } = row.project.tenant;
    const owner = { id: row.projectId, tenantId, revision: row.project.revision };
    const settings = JSON.parse(version.settings) as ServerSettings;
    const recording = Recording.parse(row.project.recording);
    const secrets = await this.scrubbers.of(owner);
    const connections = version.connections.length > 0 ? version.connections : undefined;
    return {
      id: row.id,
      slug: row.slug,
      route: routeOf(row.project, row.slug),
      project: owner,
      sampleRate: recording.sample_rate,
      paused: row.paused,
      policy: row.policy as Policy,
      issuer: row.firstIssuer ?? undefined,
      secrets: connections && !recording.capture_connected ? secrets.and([], PERSONAL) : secrets,
      connections,
      tenant: { suspended: suspendedAt !== null, quotas: quotas as Quotas },
      dependsOn: [subject.tenant(tenantId), subject.project(row.projectId), subject.policies(row.projectId)],
      kind: version.kind,
      hasMembers: version.members.length > 0,
      versionId: version.id,
      version: version.number,
      ...offerOf(parseExact(version.manifest) as Manifest, settings),
    };
  }
}
