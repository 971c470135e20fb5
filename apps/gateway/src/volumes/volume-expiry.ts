import type { Settings } from '@berth/contracts';
import { deleteVolumesOfGoneCallers, deleteVolumesOfGoneSessions, type PrismaClient } from '@berth/db';
import type { Telemetry } from '@berth/telemetry';
import { Inject, Injectable, type OnModuleInit } from '@nestjs/common';
import { Chores } from '../core/chores.ts';
import { DeletedFiles } from '../core/deleted-files.ts';
import { PRISMA, SETTINGS, TELEMETRY } from '../core/dependencies.ts';

const [SHORTEST_PAUSE_MS, LONGEST_PAUSE_MS] = [1000, 60_000];

/** Deletes the volumes of expired tokens and idle sessions, and any that a call made as its caller was removed. */
@Injectable()
export class VolumeExpiry implements OnModuleInit {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    @Inject(PRISMA) private readonly prisma: PrismaClient,
    @Inject(TELEMETRY) private readonly telemetry: Telemetry,
    private readonly chores: Chores,
    private readonly deletedFiles: DeletedFiles,
  ) {}

  onModuleInit(): void {
    this.chores.repeat(
      Math.max(SHORTEST_PAUSE_MS, Math.min(LONGEST_PAUSE_MS, this.settings.limits.session_idle_ms)),
      () => this.#expire(),
      (err) => this.telemetry.log.warn({ err }, 'could not delete the volumes of callers who have gone'),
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
