import { type Caller, type Catalogue, type CatalogueEntry, notFound, type Settings } from '@berth/contracts';
import { PrismaClient } from '@berth/db';
import { Inject, Injectable } from '@nestjs/common';
import { OwnConnections } from '../../accounts/connections/own-connections.service.ts';
import { SETTINGS } from '../../core/dependencies.ts';
import { serverPath } from '../../core/paths.ts';
import { suspended } from '../../core/permission-checks.ts';
import { callerOf, type Principal, reachesProject, reachesTenant } from '../../core/principal.ts';
import { statusOf } from '../../servers/access-review.ts';
import { ownDescription } from '../../servers/catalogue/descriptions.ts';
import { type Directory, TenantServers } from '../../servers/catalogue/tenant-servers.ts';
import type { LiveServer } from '../../servers/live-server.ts';
import { Servers, WITH_SUMMARY } from '../../servers/servers.service.ts';
import { canUse } from '../../servers/who-may-use.ts';
import { catalogueTools, recordedFor, runningFor, toolsVary } from './offered-tools.ts';

/** A caller whom no policy names. It has `manage`, because required scopes must not hide a server from a public registry. */
const ANYONE: Caller = { id: 'anonymous', kind: 'anonymous', name: 'anonymous', scopes: ['manage'] };

export const callerAtServer = (by: Principal, { id, project }: LiveServer) =>
  reachesProject(by, project) && (by.server?.id ?? id) === id ? callerOf(by, project) : undefined;

export type Summary = Omit<CatalogueEntry, 'on' | 'tools' | 'tools_vary' | 'connections'>;

interface Usable {
  server: LiveServer;
  caller: Caller;
  summary: Summary;
}

/** A tenant's servers as one caller finds them. It runs none of their code. */
@Injectable()
export class Catalogues {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly prisma: PrismaClient,
    private readonly directories: TenantServers,
    private readonly servers: Servers,
    private readonly connections: OwnConnections,
  ) {}

  async of(by: Principal, tenantSlug: string): Promise<Catalogue> {
    const { directory, usable, choices } = await this.#read(by, tenantSlug);
    const { id, slug } = directory.tenant;
    const own = by.login ? await this.connections.inTenant(by, id) : [];
    const servers = usable.map(({ server, caller, summary }) => {
      const needed = runningFor(server, caller).flatMap(({ connections = [] }) => connections);
      return {
        ...summary,
        on: choices.get(server.id) ?? (summary.listed || by.projectId !== null),
        tools: catalogueTools(server, caller, recordedFor(caller)),
        tools_vary: toolsVary(server, caller),
        connections: own.filter(({ project, name }) => project === summary.project && needed.includes(name)),
      };
    });
    return { tenant: { id, slug }, url: this.settings.publicUrl + serverPath(slug), servers };
  }

  /** For the Registry API. An unlisted server counts as listed for a person who has turned it on. */
  async summariesFor(by: Principal, tenantSlug: string): Promise<Summary[]> {
    const { usable, choices } = await this.#read(by, tenantSlug);
    return usable.map(({ server, summary }) => ({
      ...summary,
      listed: summary.listed || choices.get(server.id) === true,
    }));
  }

  /** Undefined unless there is such a tenant, and it has opened its registry. */
  async publicSummaries(slug: string): Promise<Summary[] | undefined> {
    const isOpen = await this.prisma.tenant.count({
      where: { slug, publicRegistry: true, suspendedAt: null },
    });
    const directory = isOpen ? await this.directories.of(slug) : undefined;
    const usable = directory && (await this.#usableIn(directory, () => ANYONE));
    return usable?.map(({ summary }) => summary).filter(({ listed }) => listed);
  }

  async #read(by: Principal, tenantSlug: string) {
    const directory = await this.directories.of(tenantSlug);
    if (!directory || !reachesTenant(by, directory.tenant.id))
      throw notFound('There is no such tenant. GET /v1/projects has the slugs of yours.');
    if (directory.tenant.suspended) throw suspended();
    return {
      directory,
      usable: await this.#usableIn(directory, (server) => callerAtServer(by, server)),
      choices: by.kind === 'person' ? await this.directories.choicesOf(by.id) : new Map<string, boolean>(),
    };
  }

  async #usableIn(
    { tenant, entries }: Directory,
    callerAt: (server: LiveServer) => Caller | undefined,
  ): Promise<Usable[]> {
    // A server's health is not in the cache of live servers.
    const rows = await this.prisma.server.findMany({
      where: { project: { tenantId: tenant.id } },
      include: { ...WITH_SUMMARY, project: { include: { tenant: true } } },
    });
    const byId = new Map(rows.map((row) => [row.id, row]));
    const usable: Usable[] = [];
    for (const { server, isListed } of entries) {
      const [caller, row] = [callerAt(server), byId.get(server.id)];
      if (!caller || !row || !canUse(server, caller)) continue;
      const stored = await this.servers.present(row.project, row);
      const members = server.members && runningFor(server, caller).map(({ slug }) => slug);
      const { name, url, slug, version } = stored;
      const summary = {
        name,
        url,
        slug,
        version,
        members,
        tenant: tenant.slug,
        project: row.project.slug,
        project_id: row.projectId,
        status: statusOf(stored, members),
        description: row.description ?? ownDescription(server),
        listed: isListed,
        updated_at: new Date(Math.max(Number(row.updatedAt), Number(row.listingChangedAt))).toISOString(),
      };
      usable.push({ server, caller, summary });
    }
    return usable;
  }
}
