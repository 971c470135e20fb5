import type { TaskState } from '@berth/contracts';
import {
  IconHandStop,
  IconHourglassHigh,
  IconMessageQuestion,
  IconPlugConnectedX,
} from '@tabler/icons-react';
import { RUNNING, STATUSES } from '../../display/status.tsx';

export const TASK_STATES: Record<TaskState, typeof RUNNING> = {
  awaiting_approval: { label: 'Waiting for approval', color: 'var(--amber)', Icon: IconHandStop },
  queued: { label: 'Queued', color: 'var(--dimmed)', Icon: IconHourglassHigh },
  running: RUNNING,
  input_required: { label: 'Waiting for an answer', color: 'var(--amber)', Icon: IconMessageQuestion },
  completed: { ...STATUSES.ok, label: 'Completed' },
  failed: { ...STATUSES.error, label: 'Failed' },
  interrupted: { label: 'Interrupted', color: 'var(--red)', Icon: IconPlugConnectedX },
  cancelled: STATUSES.cancelled,
};

export const TASK_STATE_NAMES = Object.keys(TASK_STATES) as TaskState[];
