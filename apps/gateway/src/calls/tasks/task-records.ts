import type { Cluster } from '@berth/cluster';
import { type Caller, identityOf, type Settings } from '@berth/contracts';
import {
  type Database,
  StorageBudgets,
  type StoredTask,
  type TaskScope,
  TaskReader,
  TaskStore,
} from '@berth/db';
import type { Telemetry } from '@berth/telemetry';
import { Inject, Injectable } from '@nestjs/common';
import { CLUSTER, DATABASE, SETTINGS, TELEMETRY } from '../../core/dependencies.ts';
import { leavesOf, type LiveServer } from '../../servers/live-server.ts';
import { callerKeyOf, SeenLabels } from './seen-labels.ts';

const TASK_ID = /^[0-9a-f-]{36}$/;

/** A tenant's one URL has members in any of its projects, so there tasks are looked up by tenant. */
export const scopeOfTasks = ({ isBuiltIn, project }: LiveServer): TaskScope =>
  isBuiltIn ? { tenantId: project.tenantId } : { projectId: project.id };

/** A task is visible only to the caller who started it, at its server or at a composed server that includes it. */
export const ownedBy = (server: LiveServer, caller: Caller) => ({
  ...scopeOfTasks(server),
  serverId: { in: [server, ...leavesOf(server)].map(({ id }) => id) },
  // Nothing else ties an anonymous caller's requests together, so the task's unguessable id is the only proof.
  callerId: caller.kind === 'anonymous' ? { startsWith: 'anonymous-' } : identityOf(caller),
});

@Injectable()
export class TaskRecords {
  readonly store: TaskStore;
  readonly reader: TaskReader;
  readonly budgets: StorageBudgets;

  constructor(
    @Inject(SETTINGS) settings: Settings,
    @Inject(DATABASE) database: Database,
    @Inject(CLUSTER) cluster: Cluster,
    @Inject(TELEMETRY) telemetry: Telemetry,
    private readonly seen: SeenLabels,
  ) {
    // If queueing fails after the row is stored, a worker queues the task again.
    this.store = new TaskStore(database, settings.limits, cluster, (err) =>
      telemetry.log.warn({ err }, 'could not queue a task'),
    );
    this.reader = new TaskReader(database);
    this.budgets = new StorageBudgets(database, settings.limits);
  }

  reserve({ project, tenant }: LiveServer, bytes: number): Promise<Disposable> {
    return this.budgets.reserve(project.tenantId, bytes, tenant.quotas.storage_bytes);
  }

  async own(server: LiveServer, caller: Caller, id: unknown): Promise<StoredTask | undefined> {
    if (typeof id !== 'string' || !TASK_ID.test(id)) return undefined;
    const task = await this.reader.find({ id, ...ownedBy(server, caller) });
    // A result can be fetched long after the call, so its labels are recorded again.
    const labels = task?.reply && !('failure' in task.reply) && task.policy?.labels;
    if (labels) await this.seen.note(server.project.tenantId, callerKeyOf(caller), labels.names);
    return task;
  }
}
