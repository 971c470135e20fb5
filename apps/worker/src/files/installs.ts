import { randomBytes } from 'node:crypto';
import { mkdir, rename } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { BerthError, formatBytes } from '@berth/contracts';
import { installPath, freeStorageOf } from '@berth/db';
import { syncPath } from '@berth/db/durable-files';
import type { WorkerDependencies } from '../dependencies.ts';

/** Long enough for a deploy to start its server and store its version. */
const TRIAL_MS = 10 * 60_000;

/** Stores what has been installed. A tenant's versions that have the same files share one copy. */
export class Installs {
  constructor(private readonly dependencies: WorkerDependencies) {}

  async keep(tenantId: string, folder: string, { digest, bytes }: { digest: string; bytes: number }) {
    const { database, settings } = this.dependencies;
    const where = { tenantId_digest: { tenantId, digest } };
    if (!(await database.prisma.install.findUnique({ where }))) await this.#checkRoom(tenantId, bytes);
    const keptUntil = new Date(Date.now() + TRIAL_MS);
    // A new row has a new id, so its folder is never one that is about to be removed.
    const newId = `${digest.slice(0, 32)}-${randomBytes(4).toString('hex')}`;
    const { id } = await database.prisma.install.upsert({
      where,
      create: { id: newId, tenantId, digest, bytes, keptUntil },
      update: { keptUntil },
    });
    const path = installPath(tenantId, id);
    const target = join(settings.filesDir, path);
    await mkdir(dirname(target), { recursive: true, mode: 0o700 });
    await rename(folder, target).catch((error: NodeJS.ErrnoException) => {
      if (error.code !== 'ENOTEMPTY' && error.code !== 'EEXIST') throw error;
    });
    await syncPath(dirname(target));
    return { id, path };
  }

  async #checkRoom(tenantId: string, bytes: number): Promise<void> {
    const { database, settings } = this.dependencies;
    const { room, most } = await freeStorageOf(database, tenantId, settings.limits);
    if (bytes <= room) return;
    throw new BerthError(
      'quota_exceeded',
      `What was installed takes ${Math.ceil(bytes / 1024 / 1024)} MB, which would pass the tenant's quota of ${formatBytes(most)} (storage_bytes). Delete old versions or volumes, or ask the operator for more.`,
    );
  }
}
