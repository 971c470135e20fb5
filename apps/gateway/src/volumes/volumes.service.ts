import { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  BerthError,
  type DeletedVolume,
  forbidden,
  notFound,
  type OwnVolume,
  type Page,
  type PageQuery,
  type Volume,
  type WorkerLink,
} from '@berth/contracts';
import { type Prisma, PrismaClient } from '@berth/db';
import { Inject, Injectable } from '@nestjs/common';
import { audit, type Change } from '../core/audit-log.ts';
import { DeletedFiles } from '../core/deleted-files.ts';
import { WORKER } from '../core/dependencies.ts';
import { newId } from '../core/ids.ts';
import { findServer, type OwnedProject } from '../core/owned-project.ts';
import { pageFrom } from '../core/pages.ts';
import { type Actor, isAgent, type SignedIn } from '../core/principal.ts';

const WITH_PLACE = {
  server: {
    select: {
      slug: true,
      hadConnections: true,
      project: { select: { id: true, slug: true, tenantId: true, tenant: { select: { slug: true } } } },
    },
  },
} as const;
type Row = Prisma.VolumeGetPayload<{ include: typeof WITH_PLACE }>;

export type VolumeScope = Prisma.VolumeWhereInput;

/** A person's own, in the tenants that they may use now. */
export const volumesOf = ({ id, isOperator, tenants }: SignedIn): VolumeScope => ({
  ownerKind: 'person',
  owner: id,
  ...(!isOperator && {
    server: { project: { tenantId: { in: [...tenants.keys()] }, tenant: { suspendedAt: null } } },
  }),
});

const noSuchVolume = () =>
  notFound('No volume has that id. It may have been reset, which gives the next one a new id.');

const present = (row: Row): Volume => ({
  id: row.id,
  owner: row.owner || null,
  owner_kind: row.ownerKind,
  owner_name: row.ownerName,
  bytes: Number(row.bytes),
  in_use: (row.heldUntil?.getTime() ?? 0) > Date.now(),
  created_at: row.createdAt.toISOString(),
  last_used_at: row.usedAt.toISOString(),
});

const changeOf = (verb: string, { id, server, owner, ownerKind, ownerName, bytes }: Row): Change => ({
  action: `volume.${verb}`,
  target: `server:${server.slug}`,
  details: {
    volume: id,
    owner: owner || null,
    owner_kind: ownerKind,
    owner_name: ownerName,
    bytes: Number(bytes),
  },
});

/** Lists, downloads and resets volumes. Only workers touch their files. */
@Injectable()
export class Volumes {
  constructor(
    private readonly prisma: PrismaClient,
    @Inject(WORKER) private readonly worker: WorkerLink,
    private readonly deletedFiles: DeletedFiles,
  ) {}

  async ofServer(project: OwnedProject, slug: string): Promise<VolumeScope> {
    return { serverId: (await findServer(this.prisma, project, slug)).id };
  }

  async list(scope: VolumeScope, query: PageQuery): Promise<Page<Volume>> {
    return pageFrom(await this.#page(scope, query), query, 'id', present);
  }

  async listOwn(by: SignedIn, query: PageQuery): Promise<Page<OwnVolume>> {
    return pageFrom(await this.#page(volumesOf(by), query), query, 'id', (row) => {
      const { slug, project } = row.server;
      return { ...present(row), tenant: project.tenant.slug, project: project.slug, server: slug };
    });
  }

  /** The first part is read before the response starts, so that a failure can still be sent as an error status. */
  async download(by: Actor, scope: VolumeScope, id: string): Promise<{ name: string; body: Readable }> {
    const row = await this.#find(scope, id);
    const { project, slug } = row.server;
    const isOwn = row.ownerKind === by.kind && row.owner === by.id;
    if (!isOwn && isAgent(by, project))
      throw new BerthError(
        'insufficient_scope',
        'A volume holds its caller\'s private data, so downloading any but your own also needs the "secrets:write" scope. Owners and developers have it: run `berth login`.',
        { scopes: ['secrets:write'] },
      );
    if (!isOwn && row.ownerKind === 'person' && row.server.hadConnections)
      throw forbidden(
        `"${slug}" uses each caller's own account, so only ${row.ownerName} can download these files, from their account page.`,
      );
    const { worker } = this;
    const downloadId = newId();
    const close = () => void worker.closeArchive({ downloadId }).catch(() => {});
    const request = {
      downloadId,
      tenantId: project.tenantId,
      serverId: row.serverId,
      volumeId: id,
      isWritten: row.bytes > 0,
    };
    let part = await worker.readArchive({ ...request, offset: 0 });
    await audit(this.prisma, by, project, changeOf('download', row)).catch((error: unknown) => {
      close();
      throw error;
    });
    async function* parts() {
      for (let offset = 0; part !== null; part = await worker.readArchive({ ...request, offset })) {
        const bytes = Buffer.from(part, 'base64');
        offset += bytes.length;
        yield bytes;
      }
    }
    return {
      name: `${slug}-${id}.tar.gz`,
      body: Readable.from(parts(), { objectMode: false }).once('close', close),
    };
  }

  /** When it resolves, no process has the old files any more. */
  async reset(by: Actor, scope: VolumeScope, id: string): Promise<void> {
    const row = await this.#find(scope, id);
    const { holder, leaseMs } = await this.prisma.$transaction(async (tx) => {
      const [deleted] = await tx.$queryRaw<{ holder: string | null; leaseMs: number | null }[]>`
        DELETE FROM volumes WHERE id = ${id}
        RETURNING holder, (extract(epoch FROM held_until - now()) * 1000)::float8 AS "leaseMs"`;
      if (!deleted) throw noSuchVolume();
      await audit(tx, by, row.server.project, changeOf('reset', row));
      return deleted;
    });
    if (holder)
      await this.#stopWriter({ id, serverId: row.serverId, owner: row.owner, holder }, leaseMs ?? 0);
    await this.deletedFiles.announce();
  }

  /** An unreachable worker learns of the reset when it renews its lease, or its jails freeze when the lease expires. */
  async #stopWriter(volume: DeletedVolume, leaseMs: number): Promise<void> {
    const endsAt = performance.now() + leaseMs;
    await this.worker.stopWriter(volume).catch(() => sleep(Math.max(0, endsAt - performance.now())));
  }

  #page(scope: VolumeScope, { cursor, limit }: PageQuery): Promise<Row[]> {
    return this.prisma.volume.findMany({
      where: { ...scope, id: { gt: cursor } },
      include: WITH_PLACE,
      orderBy: { id: 'asc' },
      take: limit + 1,
    });
  }

  async #find(scope: VolumeScope, id: string): Promise<Row> {
    const row = await this.prisma.volume.findFirst({ where: { ...scope, id }, include: WITH_PLACE });
    if (!row) throw noSuchVolume();
    return row;
  }
}
