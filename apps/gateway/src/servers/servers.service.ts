import { Changes } from '@berth/cluster';
import {
  BerthError,
  holdsScope,
  type OfferedServer,
  type Manifest,
  type Page,
  type PageQuery,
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
import { routeOf } from './live-server.ts';
import { LiveServers } from './live-servers.ts';

type ServerRow = Prisma.ServerGetPayload<{ include: { liveVersion: true } }>;

export const noSuchServer = (slug: string) =>
  new BerthError('not_found', `This project has no server "${slug}".`);

export const toolNames = ({ tools }: Manifest) => tools.map(({ name }) => name);

function liveVersionOf({ liveVersion, slug }: ServerRow) {
  if (!liveVersion) throw noSuchServer(slug);
  return {
    number: liveVersion.number,
    settings: JSON.parse(liveVersion.settings) as ServerSettings,
    manifest: JSON.parse(liveVersion.manifest) as Manifest,
    varNames: Object.keys(JSON.parse(liveVersion.vars) as object),
  };
}

@Injectable()
export class Servers {
  constructor(
    @Given('settings') private readonly settings: Settings,
    @Given('prisma') private readonly prisma: PrismaClient,
    private readonly live: LiveServers,
    private readonly changes: Changes,
  ) {}

  present(project: OwnedProject, row: ServerRow, live = liveVersionOf(row)): Server {
    return {
      id: row.id,
      ...this.describe(project, row.slug, live),
      paused: row.paused,
      updated_at: row.updatedAt.toISOString(),
    };
  }

  /** The part that depends on the version alone. */
  describe(
    project: OwnedProject,
    slug: string,
    live: Pick<ReturnType<typeof liveVersionOf>, 'number' | 'settings' | 'manifest'>,
  ) {
    return {
      slug,
      url: `${this.settings.publicUrl}/mcp/${routeOf(project, slug)}`,
      version: live.number,
      name: live.manifest.info.name,
      auth: live.settings.auth,
      tools: toolNames(live.manifest),
    };
  }

  async list(project: OwnedProject, query: PageQuery): Promise<Page<Server>> {
    const rows = await this.prisma.server.findMany({
      where: { projectId: project.id, slug: { gt: query.cursor } },
      include: { liveVersion: true },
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
      include: { liveVersion: true, project: { include: { tenant: true } } },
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
    const row = await this.#find(this.prisma, project, slug);
    const live = liveVersionOf(row);
    const { settings, manifest, varNames } = live;
    return { ...this.present(project, row, live), settings, manifest, var_names: varNames };
  }

  async rollback(by: Actor, project: OwnedProject, slug: string, { version }: Rollback): Promise<Server> {
    const row = await this.prisma.$transaction(async (tx) => {
      const server = await this.#find(tx, project, slug);
      const from = liveVersionOf(server).number;
      const number = version ?? from - 1;
      const target = await tx.version.findUnique({
        where: { serverId_number: { serverId: server.id, number } },
        select: { id: true },
      });
      if (!target && version === undefined) {
        throw new BerthError(
          'conflict',
          `Version ${from} of "${slug}" is live, and there is none before it.`,
        );
      }
      if (!target)
        throw new BerthError('not_found', `"${slug}" has versions 1 to ${server.lastVersion} only.`);
      await audit(tx, by, project, {
        action: 'server.rollback',
        target: `server:${slug}`,
        details: { from, version: number },
      });
      return tx.server.update({
        where: { id: server.id },
        data: { liveVersionId: target.id },
        include: { liveVersion: true },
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

  async #find(client: Prisma.TransactionClient, project: OwnedProject, slug: string): Promise<ServerRow> {
    const row = await client.server.findUnique({
      where: { projectId_slug: { projectId: project.id, slug } },
      include: { liveVersion: true },
    });
    if (!row) throw noSuchServer(slug);
    return row;
  }
}
