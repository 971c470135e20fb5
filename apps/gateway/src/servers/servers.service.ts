import { Changes } from '@berth/cluster';
import {
  type Manifest,
  type MemberState,
  type Page,
  type PageQuery,
  type Server,
  type ServerDetail,
  type ServerSettings,
  type Settings,
  stateOf,
} from '@berth/contracts';
import { type Prisma, PrismaClient, type Transaction } from '@berth/db';
import { parseExact } from '@berth/exact-json';
import { Inject, Injectable } from '@nestjs/common';
import { subject } from '../core/access-changes.ts';
import { audit } from '../core/audit-log.ts';
import { deleteBulk } from '../core/batched-deletes.ts';
import { DeletedFiles } from '../core/deleted-files.ts';
import { SETTINGS } from '../core/dependencies.ts';
import { noSuchServer } from '../core/errors.ts';
import type { OwnedProject } from '../core/owned-project.ts';
import { pageFrom } from '../core/pages.ts';
import type { Actor } from '../core/principal.ts';
import { lockTenant } from '../core/tenant-lock.ts';
import { routeOf, type VersionOffer } from './live-server.ts';
import { LiveServers } from './live-servers.ts';
import { storedSummary, toolNames, type VersionSummary } from './version-summary.ts';
import { checkMayDelete } from './policy/agent-limits.ts';

export const WITH_SUMMARY = {
  liveVersion: {
    select: {
      id: true,
      number: true,
      kind: true,
      summary: true,
      members: true,
      failure: true,
      failedAt: true,
    },
  },
} as const;
type ServerRow = Prisma.ServerGetPayload<{ include: typeof WITH_SUMMARY }>;

const pauseOf = ({ tenantId, slug: projectSlug }: OwnedProject, serverSlug: string) => ({
  tenantId,
  projectSlug,
  serverSlug,
});

/** A pause is stored by slug, so it survives the server's deletion. */
export const isPaused = async (client: Transaction, project: OwnedProject, slug: string) =>
  (await client.pause.count({ where: pauseOf(project, slug) })) > 0;

export const detailsOf = (row: Pick<Prisma.VersionGetPayload<object>, 'settings' | 'manifest' | 'vars'>) => ({
  settings: JSON.parse(row.settings) as ServerSettings,
  manifest: parseExact(row.manifest) as Manifest,
  var_names: Object.keys(JSON.parse(row.vars) as object),
});

/** A server with members has no sandbox of its own. */
export const howItRuns = ({ settings, manifest, members }: VersionOffer & { members?: unknown[] }) =>
  members?.length
    ? { runtime: null, state: null }
    : { runtime: settings.runtime ?? 'isolate', state: stateOf(settings, manifest) };

export async function findWithLive(
  client: Transaction,
  project: OwnedProject,
  slug: string,
): Promise<{
  server: Prisma.ServerGetPayload<{ include: { liveVersion: true } }>;
  live: Prisma.VersionGetPayload<object>;
}> {
  const server = await client.server.findUnique({
    where: { projectId_slug: { projectId: project.id, slug } },
    include: { liveVersion: true },
  });
  if (!server?.liveVersion) throw noSuchServer(slug);
  return { server, live: server.liveVersion };
}

function memberState(slug: string, row: ServerRow | undefined): MemberState {
  const live = row?.liveVersion;
  if (!live || live.members.length > 0) return { slug, status: 'missing', revision: null };
  return { slug, status: row.paused ? 'paused' : live.failure ? 'failing' : 'live', revision: live.id };
}

@Injectable()
export class Servers {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly prisma: PrismaClient,
    private readonly live: LiveServers,
    private readonly changes: Changes,
    private readonly deletedFiles: DeletedFiles,
  ) {}

  async present(
    project: OwnedProject,
    { id, slug, liveVersion, paused, updatedAt }: ServerRow,
  ): Promise<Server> {
    if (!liveVersion) throw noSuchServer(slug);
    const { failure, failedAt, members } = liveVersion;
    const composed = await this.live.composedManifest(project, slug, liveVersion);
    return {
      id,
      ...this.describe(project, slug, liveVersion, storedSummary(liveVersion)),
      ...(composed && { tools: toolNames(composed), members: await this.#members(project, members) }),
      ...(failure && failedAt && { failure: { message: failure, at: failedAt.toISOString() } }),
      paused,
      updated_at: updatedAt.toISOString(),
    };
  }

  describe(
    project: OwnedProject,
    slug: string,
    { id, number, kind }: { id: string; number: number; kind: string },
    summary: VersionSummary,
  ) {
    return {
      slug,
      url: `${this.settings.publicUrl}/mcp/${routeOf(project, slug)}`,
      version: number,
      revision: id,
      kind,
      ...summary,
    };
  }

  async list(project: OwnedProject, query: PageQuery): Promise<Page<Server>> {
    const rows = await this.prisma.server.findMany({
      where: { projectId: project.id, slug: { gt: query.cursor } },
      include: WITH_SUMMARY,
      orderBy: { slug: 'asc' },
      take: query.limit + 1,
    });
    const page = pageFrom(rows, query, 'slug', (row) => this.present(project, row));
    return { ...page, data: await Promise.all(page.data) };
  }

  async get(project: OwnedProject, slug: string): Promise<ServerDetail> {
    const { server, live } = await findWithLive(this.prisma, project, slug);
    const details = detailsOf(live);
    return {
      ...(await this.present(project, server)),
      ...details,
      ...howItRuns({ ...details, members: live.members }),
      manifest: (await this.live.composedManifest(project, slug, live)) ?? details.manifest,
      member_of: await this.composedWith(project, slug),
    };
  }

  /** The server's sandboxes end after their running calls, and the next call starts a new one. */
  restart(by: Actor, project: OwnedProject, slug: string): Promise<Server> {
    return this.#changeState(by, project, slug, 'restart', {});
  }

  /** New requests are refused. Running calls and tasks continue. */
  pause(by: Actor, project: OwnedProject, slug: string): Promise<Server> {
    return this.#changeState(by, project, slug, 'pause', { paused: true });
  }

  /** Null if the server has been deleted, and only its pause was left. */
  async resume(by: Actor, project: OwnedProject, slug: string): Promise<Server | null> {
    const wasDeleted = await this.prisma.$transaction(async (tx) => {
      await lockTenant(tx, project.tenantId);
      if (await tx.server.count({ where: { projectId: project.id, slug } })) return false;
      if ((await tx.pause.deleteMany({ where: pauseOf(project, slug) })).count === 0)
        throw noSuchServer(slug);
      await audit(tx, by, project, { action: 'server.resume', target: `server:${slug}` });
      return true;
    });
    return wasDeleted ? null : await this.#changeState(by, project, slug, 'resume', { paused: false });
  }

  async #changeState(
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
      const pause = pauseOf(project, slug);
      if (data.paused) await tx.pause.createMany({ data: pause, skipDuplicates: true });
      if (data.paused === false) await tx.pause.deleteMany({ where: pause });
      await audit(tx, by, project, { action: `server.${verb}`, target: `server:${slug}` });
      return { ...server, ...data };
    });
    await this.live.announceChange(project, row);
    return await this.present(project, row);
  }

  /** Also deletes its versions, tasks, volumes and tokens. Its traces stay until they are pruned. */
  async delete(by: Actor, project: OwnedProject, slug: string): Promise<{ missing_from?: string[] }> {
    const row = await this.#find(this.prisma, project, slug);
    await checkMayDelete(this.prisma, by, row);
    await deleteBulk(this.prisma, project.id, row.id);
    await this.prisma.$transaction(async (tx) => {
      const { count } = await tx.server.deleteMany({ where: { id: row.id } });
      if (count === 0) throw noSuchServer(slug);
      await audit(tx, by, project, { action: 'server.delete', target: `server:${slug}` });
    });
    await this.changes.announce(subject.server(row.id));
    await this.live.announceChange(project, row);
    await this.deletedFiles.announce();
    const composed = await this.composedWith(project, slug);
    return composed.length > 0 ? { missing_from: composed } : {};
  }

  async #members({ id: projectId }: OwnedProject, slugs: string[]): Promise<MemberState[]> {
    const rows = await this.prisma.server.findMany({
      where: { projectId, slug: { in: slugs } },
      include: WITH_SUMMARY,
    });
    const bySlug = new Map(rows.map((row) => [row.slug, row]));
    return slugs.map((slug) => memberState(slug, bySlug.get(slug)));
  }

  async composedWith({ id: projectId }: OwnedProject, member: string): Promise<string[]> {
    const rows = await this.prisma.server.findMany({
      where: { projectId, liveVersion: { members: { has: member } } },
      select: { slug: true },
      orderBy: { slug: 'asc' },
    });
    return rows.map(({ slug }) => slug);
  }

  async #find(client: Transaction, project: OwnedProject, slug: string): Promise<ServerRow> {
    const row = await client.server.findUnique({
      where: { projectId_slug: { projectId: project.id, slug } },
      include: WITH_SUMMARY,
    });
    if (!row) throw noSuchServer(slug);
    return row;
  }
}
