import { execFile } from 'node:child_process';
import { mkdir, readdir, rmdir, stat, utimes } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { repeat, type Repeating } from '@berth/cluster';
import { FILES_DELETED } from '@berth/contracts';
import { DELETABLE_FOLDER } from '@berth/db';
import type { Jails } from '@berth/sandbox';
import { oneAtATime } from '@berth/telemetry';
import type { WorkerDependencies } from '../dependencies.ts';
import type { Volumes } from './volumes.ts';

const SWEEP_MS = 10_000;
/** A worker that has not touched its scratch folder for this long is gone. */
const ABANDONED_MS = 3_600_000;
const BATCH = 100;

export const scratchOf = (filesDir: string, workerId = '') => join(filesDir, 'scratch', workerId);

/**
 * Removes the folders listed in `deleted_folders`. It never removes a folder just because no row refers to it: a node
 * that is started on the wrong database must not empty `filesDir`.
 */
export class FolderSweeper {
  readonly #sweep = oneAtATime(
    () => this.#run(),
    (err) => this.dependencies.telemetry.log.warn({ err }, 'could not remove deleted files'),
  );

  constructor(
    private readonly dependencies: WorkerDependencies,
    private readonly workerId: string,
    private readonly volumes: Volumes,
    private readonly jails: Jails,
  ) {}

  async watch(): Promise<Repeating> {
    await mkdir(this.#scratch, { recursive: true, mode: 0o700 });
    await this.dependencies.cluster.bus.subscribe(
      FILES_DELETED,
      () => void this.volumes.renew().then(this.#sweep),
    );
    return repeat(SWEEP_MS, this.#sweep, () => {});
  }

  /** The workers that have a scratch folder here, and so share this worker's folder of files. */
  workersSharingFiles(): Promise<string[]> {
    return readdir(scratchOf(this.dependencies.settings.filesDir)).catch(() => []);
  }

  /** Call it when the worker's jails have ended. */
  async leave(): Promise<void> {
    await rmdir(this.#scratch).catch(() => {});
  }

  get #scratch(): string {
    return scratchOf(this.dependencies.settings.filesDir, this.workerId);
  }

  async #run(): Promise<void> {
    const { database, settings } = this.dependencies;
    const { prisma } = database;
    await this.#sweepScratch();
    await prisma.install.deleteMany({ where: { keptUntil: { lt: new Date() }, versions: { none: {} } } });
    for (let after = ''; ;) {
      const deleted = await prisma.deletedFolder.findMany({
        where: { path: { gt: after } },
        orderBy: { path: 'asc' },
        take: BATCH,
      });
      for (const { path } of deleted) {
        if (this.volumes.isHeld(path)) continue;
        if (DELETABLE_FOLDER.test(path)) {
          await this.#remove(join(settings.filesDir, path));
          // It fails while the server or tenant has other folders.
          await rmdir(join(settings.filesDir, dirname(path))).catch(() => {});
        }
        await prisma.deletedFolder.deleteMany({ where: { path } });
      }
      if (deleted.length < BATCH) return;
      after = deleted.at(-1)?.path ?? '';
    }
  }

  async #sweepScratch(): Promise<void> {
    const { cluster, settings } = this.dependencies;
    const now = new Date();
    await mkdir(this.#scratch, { recursive: true, mode: 0o700 });
    await utimes(this.#scratch, now, now);
    for (const other of await this.workersSharingFiles()) {
      const folder = scratchOf(settings.filesDir, other);
      const touchedAt = (await stat(folder).catch(() => undefined))?.mtimeMs ?? Infinity;
      if (other !== this.workerId && (!cluster.registry || now.getTime() - touchedAt > ABANDONED_MS))
        await this.#remove(folder);
    }
  }

  /** A jail can leave folders that only its supervisor may enter. */
  async #remove(folder: string): Promise<void> {
    // Not Node's `rm`: it goes by paths, so a process that still runs there could lead it elsewhere with a link.
    await promisify(execFile)('rm', ['-rf', '--', folder]).catch(() => this.jails.remove(folder));
  }
}
