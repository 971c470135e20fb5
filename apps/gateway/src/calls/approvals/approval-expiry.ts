import type { Reply } from '@berth/contracts';
import { PrismaClient } from '@berth/db';
import { Injectable } from '@nestjs/common';
import { audit } from '../../core/audit-log.ts';
import { PeriodicJobs } from '../../core/periodic-jobs.ts';
import { TaskRecords } from '../tasks/task-records.ts';

const SWEEP_MS = 1000;
const BATCH = 500;

const EXPIRED: Reply = {
  failure: {
    code: 'approval_expired',
    message: 'Nobody approved the call in time (approval_ms), so it did not run.',
  },
};

/** Ends the calls that nobody has decided on in time. Every gateway does it. */
@Injectable()
export class ApprovalExpiry {
  constructor(
    private readonly prisma: PrismaClient,
    private readonly records: TaskRecords,
    jobs: PeriodicJobs,
  ) {
    jobs.repeat(SWEEP_MS, 'end the approvals that have expired', () => this.#sweep());
  }

  async #sweep(): Promise<void> {
    const tasks = await this.prisma.task.findMany({
      where: { status: 'awaiting_approval', dueAt: { lt: new Date() } },
      select: { id: true, projectId: true, tenantId: true, traceId: true, tool: true },
      take: BATCH,
    });
    for (const task of tasks) {
      const { id, projectId, tenantId, traceId, tool } = task;
      const by = { actor: 'berth', name: 'Berth', origin: { traceId } };
      await this.records.store.refuse(task, EXPIRED, async (tx) => {
        await tx.approval.updateMany({
          where: { taskId: id },
          data: { outcome: 'expired', decidedAt: new Date() },
        });
        await audit(
          tx,
          by,
          { id: projectId, tenantId },
          { action: 'approval.expire', target: `approval:${id}`, details: { tool } },
        );
      });
    }
  }
}
