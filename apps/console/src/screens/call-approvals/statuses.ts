import type { ApprovalStatus } from '@berth/contracts';
import { IconCircleX, IconClockX } from '@tabler/icons-react';
import { type RUNNING, STATUSES } from '../../display/status.tsx';
import { TASK_STATES } from '../../parts/tasks/states.ts';

export const APPROVAL_STATUSES: Record<ApprovalStatus, typeof RUNNING> = {
  pending: { ...TASK_STATES.awaiting_approval, label: 'Waiting' },
  approved: { ...STATUSES.ok, label: 'Approved' },
  denied: { label: 'Denied', color: 'var(--red)', Icon: IconCircleX },
  expired: { label: 'Expired', color: 'var(--dimmed)', Icon: IconClockX },
  cancelled: STATUSES.cancelled,
};
