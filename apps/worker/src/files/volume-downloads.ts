import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { createGzip, type Gzip } from 'node:zlib';
import { type ArchiveRequest, BerthError, overloaded } from '@berth/contracts';
import { volumePath } from '@berth/db';
import { volumeArchive } from '@berth/sandbox';
import type { WorkerDependencies } from '../dependencies.ts';

const PART_BYTES = 256 * 1024;
/** A download whose gateway has not asked for more in this long is dropped. */
const IDLE_MS = 120_000;
/** Compressing takes threads that all tenants share. */
const DOWNLOADS_PER_TENANT = 4;

interface Download {
  tenantId: string;
  stream: Gzip;
  parts: AsyncIterator<Buffer>;
  offset: number;
  timer: NodeJS.Timeout;
}

const brokeOff = (why: string) => new BerthError('unavailable', `The download broke off, because ${why}.`);

/** Sends volumes to gateways as .tar.gz, in parts, since a gateway may not mount `filesDir`. */
export class VolumeDownloads {
  readonly #open = new Map<string, Download>();

  constructor(private readonly dependencies: WorkerDependencies) {}

  async read(request: ArchiveRequest): Promise<string | null> {
    const { downloadId, offset } = request;
    const download = this.#open.get(downloadId) ?? (offset === 0 ? this.#begin(request) : undefined);
    if (download?.offset !== offset) throw brokeOff('it stalled, or its worker went away. Try again');
    download.timer.refresh();
    try {
      const part = await download.parts.next();
      if (!part.done) {
        download.offset += part.value.length;
        return part.value.toString('base64');
      }
      // The folder may have been emptied while it was read.
      if ((await this.dependencies.database.prisma.volume.count({ where: { id: request.volumeId } })) === 0)
        throw brokeOff('the volume was reset or deleted meanwhile');
      this.close(downloadId);
      return null;
    } catch (error) {
      this.close(downloadId);
      throw error;
    }
  }

  close(downloadId: string): void {
    const download = this.#open.get(downloadId);
    this.#open.delete(downloadId);
    clearTimeout(download?.timer);
    download?.stream.destroy();
  }

  closeAll(): void {
    for (const downloadId of this.#open.keys()) this.close(downloadId);
  }

  #begin({ downloadId, tenantId, serverId, volumeId, isWritten }: ArchiveRequest): Download {
    if (
      [...this.#open.values()].filter((other) => other.tenantId === tenantId).length >= DOWNLOADS_PER_TENANT
    )
      throw overloaded(`The tenant is already downloading ${DOWNLOADS_PER_TENANT} volumes.`, 429);
    const folder = join(this.dependencies.settings.filesDir, volumePath(serverId, volumeId));
    if (isWritten && !existsSync(folder))
      throw new BerthError(
        'unavailable',
        "The volume is not in this worker's folder of files. Every worker must have the same folder at BERTH_FILES_DIR.",
      );
    const stream = createGzip({ level: 3, chunkSize: PART_BYTES });
    // A failure destroys `stream`, and so reaches its reader.
    pipeline(volumeArchive(folder), stream, () => {});
    const timer = setTimeout(() => this.close(downloadId), IDLE_MS);
    const download = { tenantId, stream, parts: stream[Symbol.asyncIterator](), offset: 0, timer };
    this.#open.set(downloadId, download);
    return download;
  }
}
