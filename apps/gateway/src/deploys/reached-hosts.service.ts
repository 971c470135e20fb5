import {
  BerthError,
  conflict,
  coversPattern,
  HostPattern,
  type LimitHosts,
  OutboundHosts,
  type Page,
  type PageQuery,
  type ReachedHost,
  type ServerDetail,
} from '@berth/contracts';
import { type Prisma, PrismaClient, unpackText } from '@berth/db';
import { Injectable } from '@nestjs/common';
import { audit } from '../core/audit-log.ts';
import { newId } from '../core/ids.ts';
import { noSuchServer } from '../core/errors.ts';
import type { OwnedProject } from '../core/owned-project.ts';
import { pageFrom } from '../core/pages.ts';
import { type Actor, isAgent } from '../core/principal.ts';
import type { Draft } from '../kinds/kind.ts';
import { Kinds } from '../kinds/kinds.ts';
import { detailsOf, findWithLive, Servers } from '../servers/servers.service.ts';
import { uploadIn } from '../servers/sources.ts';
import { storedSummary } from '../servers/version-summary.ts';
import { Deploys } from './deploys.service.ts';

/** The `outbound_hosts` patterns that allow this host, without allowing anything beyond `allowed`. */
function patternsFor(host: string, allowed: string[] | undefined): string[] {
  // Tenant code chose the name, and must not turn it into a wildcard.
  if (host.startsWith('*') || HostPattern.safeParse(host).data !== host) return [];
  if (!allowed || coversPattern(allowed, host)) return [host];
  return /:\d+$/.test(host)
    ? []
    : [`${host}:80`, `${host}:443`].filter((each) => coversPattern(allowed, each));
}

/** Lists the hosts that a server has contacted, and deploys a copy of it that may contact no others. */
@Injectable()
export class ReachedHosts {
  constructor(
    private readonly prisma: PrismaClient,
    private readonly kinds: Kinds,
    private readonly deploys: Deploys,
    private readonly servers: Servers,
  ) {}

  async list(project: OwnedProject, slug: string, query: PageQuery): Promise<Page<ReachedHost>> {
    const { server, live } = await findWithLive(this.prisma, project, slug);
    const { outbound_hosts } = detailsOf(live).settings;
    const rows = await this.prisma.reachedHost.findMany({
      where: { serverId: server.id, host: { gt: query.cursor } },
      orderBy: { host: 'asc' },
      take: query.limit + 1,
    });
    return pageFrom(rows, query, 'host', ({ host, reachedAt }) => ({
      host,
      allowed: !outbound_hosts || patternsFor(host, outbound_hosts).length > 0,
      last_reached_at: reachedAt.toISOString(),
    }));
  }

  async limit(by: Actor, project: OwnedProject, slug: string, request: LimitHosts): Promise<ServerDetail> {
    const { server, live } = await findWithLive(this.prisma, project, slug);
    const kind = this.kinds.of(live);
    if (kind.withMembers) throw conflict(`"${slug}" reaches no host itself. Limit each of its members.`);
    const draft = await this.#copyOf(project, slug, live);
    const allowed = draft.settings.outbound_hosts;
    const hosts = [...new Set(request.hosts ?? (await this.#reached(server.id, slug, allowed)))];
    const gained = allowed ? hosts.filter((host) => !coversPattern(allowed, host)) : [];
    // The copy keeps the secrets of a person's deploy, so an agent must not choose where they can go.
    if (gained.length > 0 && !live.byAgent && isAgent(by, project))
      throw new BerthError(
        'insufficient_scope',
        `That would let "${slug}" reach ${gained.join(', ')}, which needs the "secrets:write" scope, as its deploy had. Or deploy it again with those outbound_hosts.`,
        { scopes: ['secrets:write'] },
      );
    draft.settings.outbound_hosts = hosts;
    await this.deploys.store(by, kind, draft, async (tx, { liveVersionId, lastVersion }) => {
      if (liveVersionId !== live.id)
        throw conflict(`"${slug}" was deployed or rolled back meanwhile. Try again.`);
      await audit(tx, by, project, {
        action: 'server.limit_hosts',
        target: `server:${slug}`,
        details: { from: live.number, version: lastVersion, hosts },
      });
    });
    return await this.servers.get(project, slug);
  }

  async #reached(serverId: string, slug: string, allowed: string[] | undefined): Promise<string[]> {
    const rows = await this.prisma.reachedHost.findMany({ where: { serverId }, orderBy: { host: 'asc' } });
    const hosts = rows.flatMap(({ host }) => patternsFor(host, allowed));
    if (OutboundHosts.safeParse(hosts).success) return hosts;
    throw conflict(
      `"${slug}" has reached more hosts than outbound_hosts can list. Give the hosts yourself, with patterns such as *.example.com.`,
    );
  }

  /** Nothing is built or installed, and whoever deployed the original still decides which secrets it gets. */
  async #copyOf(project: OwnedProject, slug: string, live: Prisma.VersionGetPayload<object>): Promise<Draft> {
    const bundle = await this.prisma.bundle.findUnique({ where: { versionId: live.id } });
    if (!bundle) throw noSuchServer(slug);
    const [code, sourceMap, upload] = await Promise.all([
      unpackText(bundle.code),
      unpackText(bundle.sourceMap),
      uploadIn(bundle.upload),
    ]);
    const { settings, manifest } = detailsOf(live);
    return {
      project,
      versionId: newId(),
      slug,
      vars: JSON.parse(live.vars) as Record<string, string>,
      settings,
      manifest,
      byAgent: live.byAgent,
      upload,
      build: {
        entry: upload.entry ?? '',
        format: bundle.format,
        code,
        sourceMap,
        warnings: [],
        installId: live.installId ?? undefined,
        package: storedSummary(live).package,
      },
    };
  }
}
