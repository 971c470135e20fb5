import { isDeepStrictEqual } from 'node:util';
import { Changes } from '@berth/cluster';
import {
  type ChangeRecording,
  invalid,
  Recording,
  type RecordingState,
  type Settings,
} from '@berth/contracts';
import { PrismaClient } from '@berth/db';
import { Inject, Injectable } from '@nestjs/common';
import { Revisions } from '../accounts/projects/revisions.ts';
import { subject } from '../core/access-changes.ts';
import { audit } from '../core/audit-log.ts';
import { SETTINGS } from '../core/dependencies.ts';
import type { OwnedProject } from '../core/owned-project.ts';
import type { Actor } from '../core/principal.ts';
import { lockTenant } from '../core/tenant-lock.ts';

const privacyOf = ({ capture_payloads, capture_connected, redact_keys }: Recording) => [
  capture_payloads,
  capture_connected,
  redact_keys,
];

@Injectable()
export class Recordings {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly prisma: PrismaClient,
    private readonly revisions: Revisions,
    private readonly changes: Changes,
  ) {}

  of({ recording }: Pick<OwnedProject, 'recording'>): RecordingState {
    return { ...Recording.parse(recording), longest_retention_ms: this.settings.limits.trace_retention_ms };
  }

  async set(by: Actor, project: OwnedProject, change: ChangeRecording): Promise<RecordingState> {
    const { trace_retention_ms } = this.settings.limits;
    if ((change.retention_ms ?? 0) > trace_retention_ms)
      throw invalid(`retention_ms: is above the limit of ${trace_retention_ms} (trace_retention_ms).`);
    const where = { id: project.id };
    const { recording, revised } = await this.prisma.$transaction(async (tx) => {
      await lockTenant(tx, project.tenantId);
      const before = Recording.parse((await tx.project.findUniqueOrThrow({ where })).recording);
      const recording = { ...before, ...change };
      await tx.project.update({ where, data: { recording } });
      await audit(tx, by, project, {
        action: 'project.recording',
        target: `project:${project.slug}`,
        details: recording,
      });
      // A sandbox is told what to leave out when it starts.
      const isRevised = !isDeepStrictEqual(privacyOf(before), privacyOf(recording));
      return { recording, revised: await this.revisions.raise(tx, isRevised ? [project.id] : []) };
    });
    await this.changes.announce(subject.project(project.id));
    await this.revisions.announce(revised);
    return this.of({ recording });
  }
}
