import { Changes } from '@berth/cluster';
import {
  BerthError,
  holdsScope,
  type OfferedServer,
  type Manifest,
  type Page,
  type PageQuery,
  parseExact,
  type Rollback,
  type Server,
  type ServerDetail,
  type ServerSettings,
  type Settings,
} from '@berth/contracts';
import type { Prisma, PrismaClient } from '@berth/db';
import { Injectable } from '@nestjs/common';
import { subject } from '../access/subjects.ts';
import type { Actor, Principal } from '../access/principal.ts';
import { audit } from '../audit/audit-log.ts';
import { Given } from '../dependencies.ts';
import { pageFrom } from '../http/pages.ts';
import type { OwnedProject } from '../projects/projects.service.ts';
import { lockTenant } from '../tenants/tenant-lock.ts';
import { routeOf } from './live-server.ts';
import { LiveServers } from './live-servers.ts';
import { widenings } from './restrictions.ts';
import { storedSummary, type VersionSummary } from './version-summary.ts';

export const WITH_SUMMARY = { liveVersion: { select: { number: true, summary: true } } } as const;
type ServerRow = Prisma.ServerGetPayload<{ include: typeof WITH_SUMMARY }>;

export const noSuchServer = (slug: string) =>
  new BerthError('not_found', `This project has no server "${slug}".`);

export const noSuchVersion = (slug: string, lastVersion: number) =>
  new BerthError('not_found', `"${slug}" has versions 1 to ${lastVersion} only, less any that were deleted.`);

export const detailsOf = (row: Pick<Prisma.VersionGetPayload<object>, 'settings' | 'manifest' | 'vars'>) => ({
  settings: JSON.parse(row.settings) as ServerSettings,
  manifest: parseExact(row.manifest) as Manifest,
  var_names: Object.keys(JSON.parse(row.vars) as object),
});

@Injectable()
export class Servers {
  constructor(
    @Given('settings') private readonly settings: Settings,
    @Given('prisma') private readonly prisma: PrismaClient,
    private readonly live: LiveServers,
    private readonly changes: Changes,
  ) {}

  present(project: OwnedProject, { id, slug, liveVersion, paused, updatedAt }: ServerRow): Server {
    if (!liveVersion) throw noSuchServer(slug);
    return {
      id,
      ...this.describe(project, slug, liveVersion.number, storedSummary(liveVersion)),
      paused,
      updated_at: updatedAt.toISOString(),
    };
  }

  /** The part that depends on the version alone. */
  describe(project: OwnedProject, slug: string, version: number, summary: VersionSummary) {
    return { slug, url: `${this.settings.publicUrl}/mcp/${routeOf(project, slug)}`, version, ...summary };
  }

  async list(project: OwnedProject, query: PageQuery): Promise<Page<Server>> {
    const rows = await this.prisma.server.findMany({
      where: { projectId: project.id, slug: { gt: query.cursor } },
      include: WITH_SUMMARY,
      orderBy: { slug: 'asc' },
      take: query.limit + 1,
    });
    return pageFrom(
      rows,
      query,
      ({ slug }) => slug,
      (row) => this.present(project, row),
    );
  }

  async offeredTo({ tenants }: Principal, query: PageQuery): Promise<Page<OfferedServer>> {
    const open = [...tenants].filter(([, { scopes, suspended }]) => !suspended && holdsScope(scopes, 'mcp'));
    const rows = await this.prisma.server.findMany({
      where: { project: { tenantId: { in: open.map(([id]) => id) } }, id: { gt: query.cursor } },
      include: { ...WITH_SUMMARY, project: { include: { tenant: true } } },
      orderBy: { id: 'asc' },
      take: query.limit + 1,
    });
    return pageFrom(
      rows,
      query,
      ({ id }) => id,
      (row) => {
        const { name, url, slug } = this.present(row.project, row);
        return { name, url, slug, project: row.project.slug, tenant: row.project.tenant.slug };
      },
    );
  }

  async get(project: OwnedProject, slug: string): Promise<ServerDetail> {
    const { server, live } = await this.#findWhole(this.prisma, project, slug);
    return { ...this.present(project, server), ...detailsOf(live) };
  }

  async rollback(by: Actor, project: OwnedProject, slug: string, request: Rollback): Promise<Server> {
    const row = await this.prisma.$transaction(async (tx) => {
      // As a deploy does, so that what is compared is what gets replaced.
      await lockTenant(tx, project.tenantId);
      const { server, live } = await this.#findWhole(tx, project, slug);
      const from = live.number;
      const target = await tx.version.findFirst({
        where: { serverId: server.id, number: request.version ?? { lt: from } },
        orderBy: { number: 'desc' },
      });
      if (!target && request.version === undefined) {
        throw new BerthError(
          'conflict',
          `Version ${from} of "${slug}" is live, and there is none before it.`,
        );
      }
      if (!target) throw noSuchVersion(slug, server.lastVersion);
      const { number } = target;
      const wider = widenings(detailsOf(live), detailsOf(target));
      if (wider.length > 0 && !request.allow_wider_access) {
        throw new BerthError(
          'wider_access',
          `Nothing was rolled back, because version ${number} of "${slug}" would ${wider.join(', and ')}. If that is wanted, ask again with allow_wider_access (--allow-wider-access). Otherwise deploy its code again.`,
          { errors: wider.map((message) => ({ message })) },
        );
      }
      await audit(tx, by, project, {
        action: 'server.rollback',
        target: `server:${slug}`,
        details: { from, version: number, ...(wider.length > 0 && { wider_access: wider }) },
      });
      return tx.server.update({
        where: { id: server.id },
        data: { liveVersionId: target.id },
        include: WITH_SUMMARY,
      });
    });
    await this.live.announceChange(project, row);
    return this.present(project, row);
  }

  /** Its sandboxes end once their calls have, and the next call starts a new one. */
  restart(by: Actor, project: OwnedProject, slug: string): Promise<Server> {
    return this.#steer(by, project, slug, 'restart', {});
  }

  /** Refuses its new requests. Calls and tasks that it has taken go on. */
  setPaused(by: Actor, project: OwnedProject, slug: string, paused: boolean): Promise<Server> {
    return this.#steer(by, project, slug, paused ? 'pause' : 'resume', { paused });
  }

  async #steer(
    by: Actor,
    project: OwnedProject,
    slug: string,
    verb: string,
    data: { paused?: boolean },
  ): Promise<Server> {
    const row = await this.prisma.$transaction(async (tx) => {
      const server = await this.#find(tx, project, slug);
      await tx.server.updateMany({
        where: { id: server.id },
        data: { ...data, updatedAt: server.updatedAt },
      });
      await audit(tx, by, project, { action: `server.${verb}`, target: `server:${slug}` });
      return { ...server, ...data };
    });
    await this.live.announceChange(project, row);
    return this.present(project, row);
  }

  /** Its versions, tasks and own tokens go with it. Its traces stay until they are pruned. */
  async delete(by: Actor, project: OwnedProject, slug: string): Promise<void> {
    const row = await this.prisma.$transaction(async (tx) => {
      const server = await this.#find(tx, project, slug);
      const { count } = await tx.server.deleteMany({ where: { id: server.id } });
      if (count === 0) throw noSuchServer(slug);
      await audit(tx, by, project, { action: 'server.delete', target: `server:${slug}` });
      return server;
    });
    await this.changes.announce(subject.server(row.id));
    await this.live.announceChange(project, row);
  }

  async #findWhole(client: Prisma.TransactionClient, project: OwnedProject, slug: string) {
    const server = await client.server.findUnique({
      where: { projectId_slug: { projectId: project.id, slug } },
      include: { liveVersion: true },
    });
    if (!server?.liveVersion) throw noSuchServer(slug);
    return { server, live: server.liveVersion };
  }

  async #find(client: Prisma.TransactionClient, project: OwnedProject, slug: string): Promise<ServerRow> {
    const row = await client.server.findUnique({
      where: { projectId_slug: { projectId: project.id, slug } },
      include: WITH_SUMMARY,
    });
    if (!row) throw noSuchServer(slug);
    return row;
  }
}
