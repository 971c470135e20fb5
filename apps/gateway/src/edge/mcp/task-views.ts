import type { Limits, Settings } from '@berth/contracts';
import type { StoredTask } from '@berth/db';
import { invalidParams } from '../../calls/server-call.ts';
import { approvalPageOf, statusMessage } from '../../calls/tasks/status-message.ts';

export const POLL_INTERVAL_MS = 1000;
export const UNKNOWN_TASK = invalidParams(
  'There is no such task. Finished ones are kept for a limited time.',
);

const STATUSES = {
  awaiting_approval: 'working',
  waiting: 'working',
  queued: 'working',
  running: 'working',
  running_script: 'working',
  input_required: 'input_required',
  completed: 'completed',
  failed: 'failed',
  interrupted: 'failed',
  cancelled: 'cancelled',
} as const;

/** The fields that the 2025 Tasks and the Tasks extension share. */
export const taskBasics = (task: StoredTask, settings: Settings) => ({
  taskId: task.id,
  status: STATUSES[task.status],
  statusMessage:
    task.status === 'awaiting_approval'
      ? `${statusMessage(task)}: ${approvalPageOf(settings, task)}`
      : statusMessage(task),
  createdAt: task.createdAt.toISOString(),
  lastUpdatedAt: task.updatedAt.toISOString(),
});

/** MCP counts the TTL from a task's creation, but Berth counts retention from its latest change. */
export const timeToLive = ({ createdAt, updatedAt }: StoredTask, limits: Limits) =>
  Math.max(0, updatedAt.getTime() - createdAt.getTime()) + limits.task_retention_ms;
