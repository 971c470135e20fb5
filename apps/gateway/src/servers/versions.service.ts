import {
  BerthError,
  type Manifest,
  type Page,
  type PageQuery,
  type ServerSettings,
  type Version,
  type VersionDetail,
  type VersionSource,
} from '@berth/contracts';
import type { Prisma, PrismaClient } from '@berth/db';
import { Injectable } from '@nestjs/common';
import { Given } from '../dependencies.ts';
import { numericCursor, pageFrom } from '../http/pages.ts';
import type { OwnedProject } from '../projects/projects.service.ts';
import { noSuchServer, toolNames } from './servers.service.ts';
import { sourcesIn } from './sources.ts';

const HIGHEST = 2 ** 31 - 1;

const present = (row: Omit<Prisma.VersionGetPayload<object>, 'vars'>, liveId: string | null): Version => ({
  version: row.number,
  live: row.id === liveId,
  tools: toolNames(JSON.parse(row.manifest) as Manifest),
  created_by: row.createdBy,
  created_by_name: row.createdByName ?? row.createdBy,
  created_at: row.createdAt.toISOString(),
});

/** Reads a server's versions. */
@Injectable()
export class Versions {
  constructor(@Given('prisma') private readonly prisma: PrismaClient) {}

  async list(project: OwnedProject, slug: string, query: PageQuery): Promise<Page<Version>> {
    const server = await this.#server(project, slug);
    const rows = await this.prisma.version.findMany({
      where: { serverId: server.id, number: { lt: numericCursor(query, HIGHEST) } },
      omit: { vars: true },
      orderBy: { number: 'desc' },
      take: query.limit + 1,
    });
    return pageFrom(
      rows,
      query,
      ({ number }) => number,
      (row) => present(row, server.liveVersionId),
    );
  }

  async get(project: OwnedProject, slug: string, number: string): Promise<VersionDetail> {
    const { row, liveId } = await this.#find(project, slug, number);
    return {
      ...present(row, liveId),
      settings: JSON.parse(row.settings) as ServerSettings,
      manifest: JSON.parse(row.manifest) as Manifest,
      var_names: Object.keys(JSON.parse(row.vars) as object),
    };
  }

  async source(project: OwnedProject, slug: string, number: string): Promise<VersionSource> {
    const where = { versionId: (await this.#find(project, slug, number)).row.id };
    const bundle = await this.prisma.bundle.findUnique({ where, select: { upload: true } });
    if (!bundle) throw noSuchServer(slug);
    return { files: Object.fromEntries(await sourcesIn(bundle.upload)) };
  }

  async #server({ id: projectId }: OwnedProject, slug: string) {
    const server = await this.prisma.server.findUnique({ where: { projectId_slug: { projectId, slug } } });
    if (!server) throw noSuchServer(slug);
    return server;
  }

  async #find(project: OwnedProject, slug: string, given: string) {
    const { id: serverId, lastVersion, liveVersionId } = await this.#server(project, slug);
    const number = /^\d{1,9}$/.test(given) ? Number(given) : 0;
    const row = await this.prisma.version.findUnique({ where: { serverId_number: { serverId, number } } });
    if (!row) throw new BerthError('not_found', `"${slug}" has versions 1 to ${lastVersion} only.`);
    return { row, liveId: liveVersionId };
  }
}
