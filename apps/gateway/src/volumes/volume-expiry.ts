import type { Settings } from '@berth/contracts';
import { deleteVolumesOfGoneCallers, deleteVolumesOfGoneSessions, PrismaClient } from '@berth/db';
import { Inject, Injectable } from '@nestjs/common';
import { PeriodicJobs } from '../core/periodic-jobs.ts';
import { DeletedFiles } from '../core/deleted-files.ts';
import { SETTINGS } from '../core/dependencies.ts';

const [SHORTEST_PAUSE_MS, LONGEST_PAUSE_MS] = [1000, 60_000];

/** Deletes the volumes of expired tokens and idle sessions, and any that a call made as its caller was removed. */
@Injectable()
export class VolumeExpiry {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly prisma: PrismaClient,
    jobs: PeriodicJobs,
    private readonly deletedFiles: DeletedFiles,
  ) {
    jobs.repeat(
      Math.max(SHORTEST_PAUSE_MS, Math.min(LONGEST_PAUSE_MS, this.settings.limits.session_idle_ms)),
      'delete the volumes of callers who have gone',
      () => this.#expire(),
    );
  }

  async #expire(): Promise<void> {
    const idleSince = new Date(Math.max(0, Date.now() - this.settings.limits.session_idle_ms));
    const deleted =
      (await deleteVolumesOfGoneCallers(this.prisma)) +
      (await deleteVolumesOfGoneSessions(this.prisma, idleSince));
    if (deleted > 0) await this.deletedFiles.announce();
  }
}
