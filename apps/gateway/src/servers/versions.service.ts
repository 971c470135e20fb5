import {
  conflict,
  type Page,
  type PageQuery,
  type Version,
  type VersionDetail,
  type VersionSource,
  type VersionUpload,
} from '@berth/contracts';
import { FINISHED, type Prisma, PrismaClient, type Transaction } from '@berth/db';
import { Injectable } from '@nestjs/common';
import { audit } from '../core/audit-log.ts';
import { DeletedFiles } from '../core/deleted-files.ts';
import { noSuchServer, noSuchVersion } from '../core/errors.ts';
import { findServer, type OwnedProject } from '../core/owned-project.ts';
import { numericCursor, pageFrom } from '../core/pages.ts';
import type { Actor } from '../core/principal.ts';
import { lockTenant } from '../core/tenant-lock.ts';
import { LiveServers } from './live-servers.ts';
import { detailsOf } from './servers.service.ts';
import { argumentsOf, entryOf, needsBundle, sourcesIn, uploadIn } from './sources.ts';
import { storedSummary, toolNames } from './version-summary.ts';

const HIGHEST = 2 ** 31 - 1;

const BULK = { vars: true, settings: true, manifest: true } as const;

const present = (row: Prisma.VersionGetPayload<{ omit: typeof BULK }>, liveId: string | null): Version => ({
  version: row.number,
  live: row.id === liveId,
  tools: storedSummary(row).tools,
  package: storedSummary(row).package,
  created_by: row.createdBy,
  created_by_name: row.createdByName ?? row.createdBy,
  created_at: row.createdAt.toISOString(),
});

@Injectable()
export class Versions {
  constructor(
    private readonly prisma: PrismaClient,
    private readonly live: LiveServers,
    private readonly deletedFiles: DeletedFiles,
  ) {}

  async list(project: OwnedProject, slug: string, query: PageQuery): Promise<Page<Version>> {
    const server = await findServer(this.prisma, project, slug);
    const rows = await this.prisma.version.findMany({
      where: { serverId: server.id, number: { lt: numericCursor(query, HIGHEST) } },
      omit: BULK,
      orderBy: { number: 'desc' },
      take: query.limit + 1,
    });
    const page = pageFrom(rows, query, 'number', async (row) => {
      const version = present(row, server.liveVersionId);
      const composed = version.live && (await this.live.composedManifest(project, slug, row));
      return composed ? { ...version, tools: toolNames(composed) } : version;
    });
    return { ...page, data: await Promise.all(page.data) };
  }

  async get(project: OwnedProject, slug: string, number: string): Promise<VersionDetail> {
    const { row, liveId } = await this.#find(project, slug, number);
    const manifest = await this.live.composedManifest(project, slug, row);
    return {
      ...present(row, liveId),
      ...detailsOf(row),
      ...(manifest && { manifest, tools: toolNames(manifest) }),
    };
  }

  async source(project: OwnedProject, slug: string, number: string): Promise<VersionSource> {
    const { row, bundle } = await this.#withBundle(project, slug, number);
    const files = Object.fromEntries(await sourcesIn(bundle.upload));
    const upload = await uploadIn(bundle.upload);
    const vars = JSON.parse(row.vars) as VersionSource['vars'];
    return {
      files,
      entry: entryOf(upload),
      args: argumentsOf(upload),
      vars,
      binary_files: upload.binary_paths,
    };
  }

  async upload(project: OwnedProject, slug: string, number: string): Promise<VersionUpload> {
    const upload = await uploadIn((await this.#withBundle(project, slug, number)).bundle.upload);
    const { files, entry, binary_paths = [], binary_digests } = upload;
    return {
      files,
      entry: entry || undefined,
      needs_bundle: needsBundle(upload),
      binary_files: Object.fromEntries(binary_paths.map((path) => [path, binary_digests?.[path] ?? null])),
    };
  }

  /** Also deletes its finished tasks. Their idempotency keys and results are kept. */
  async delete(by: Actor, project: OwnedProject, slug: string, number: string): Promise<void> {
    await this.prisma.$transaction(async (tx) => {
      await lockTenant(tx, project.tenantId);
      const { row, liveId } = await this.#find(project, slug, number, tx);
      const refusal = (cause: string) => conflict(`Version ${row.number} of "${slug}" ${cause}`);
      if (row.id === liveId) throw refusal('is live. Deploy or roll back first.');
      if ((await tx.task.count({ where: { versionId: row.id, status: { notIn: FINISHED } } })) > 0)
        throw refusal('has unfinished tasks. Wait for them, or cancel them.');
      await tx.$executeRaw`
        INSERT INTO keyed_calls (project_id, server_id, caller_id, idempotency_key, fingerprint, run, reply, seen_at)
        SELECT project_id, server_id, caller_id, idempotency_key, fingerprint, id, reply, finished_at
        FROM tasks WHERE version_id = ${row.id} AND idempotency_key IS NOT NULL AND fingerprint IS NOT NULL
        ON CONFLICT DO NOTHING`;
      await tx.version.deleteMany({ where: { id: row.id } });
      await audit(tx, by, project, {
        action: 'server.delete_version',
        target: `server:${slug}`,
        details: { version: row.number },
      });
    });
    await this.deletedFiles.announce();
  }

  async #withBundle(project: OwnedProject, slug: string, number: string) {
    const { row } = await this.#find(project, slug, number);
    const bundle = await this.prisma.bundle.findUnique({
      where: { versionId: row.id },
      select: { upload: true },
    });
    if (!bundle) throw noSuchServer(slug);
    return { row, bundle };
  }

  async #find(project: OwnedProject, slug: string, given: string, client: Transaction = this.prisma) {
    const { id: serverId, lastVersion, liveVersionId } = await findServer(client, project, slug);
    const number = /^\d{1,9}$/.test(given) ? Number(given) : 0;
    const row = await client.version.findUnique({ where: { serverId_number: { serverId, number } } });
    if (!row) throw noSuchVersion(slug, lastVersion);
    return { row, liveId: liveVersionId };
  }
}
