import { CANCELLED, type WorkerLink } from '@berth/contracts';
import { Inject, Injectable } from '@nestjs/common';
import { WORKER } from '../core/dependencies.ts';
import type { LiveServer } from '../servers/live-server.ts';
import type { Continuation } from './server-call.ts';
import { TaskRecords } from './tasks/task-records.ts';

@Injectable()
export class UnansweredCalls {
  constructor(
    @Inject(WORKER) private readonly worker: WorkerLink,
    private readonly records: TaskRecords,
  ) {}

  /** Cancels the handler or the task whose question the caller will never answer. */
  async end({ project }: LiveServer, waiting: Continuation): Promise<void> {
    if ('parked' in waiting) await this.worker.dismiss(project.id, waiting.parked);
    else await this.records.store.stop({ id: waiting.task, projectId: project.id }, CANCELLED);
  }
}
