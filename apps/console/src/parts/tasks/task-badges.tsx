import type { Task } from '@berth/contracts';
import { IconRefresh } from '@tabler/icons-react';
import { StateBadge } from '../../display/status.tsx';
import { TASK_STATES } from './states.ts';

const RETRIED = { label: 'Retried', color: 'var(--indigo)', Icon: IconRefresh };

export const TaskBadges = ({ task }: { task: Pick<Task, 'status' | 'retried_as'> }) => (
  <>
    <StateBadge {...TASK_STATES[task.status]} />
    {task.retried_as && <StateBadge {...RETRIED} />}
  </>
);
