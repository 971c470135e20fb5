import type { Settings } from '@berth/contracts';
import type { StoredTask, TaskRef } from '@berth/db';

export const approvalPageOf = ({ publicUrl }: Settings, { projectId, id }: TaskRef) =>
  `${publicUrl}/console/approvals/${projectId}/${id}`;

export function statusMessage({ status, progress, reply }: StoredTask): string {
  if (reply && 'failure' in reply) return reply.failure.message;
  if (status === 'awaiting_approval') return 'Waiting for a person to approve the call';
  if (status === 'input_required') return 'Waiting for an answer';
  if (status === 'completed' || status === 'failed') return status === 'failed' ? 'Failed' : 'Done';
  if (status === 'cancelled' || status === 'interrupted') return `The task was ${status}`;
  if (!progress) return status === 'running' || status === 'running_script' ? 'Running' : 'Queued';
  const count =
    progress.total === undefined ? String(progress.progress) : `${progress.progress}/${progress.total}`;
  return progress.message ? `${count}: ${progress.message}` : count;
}
