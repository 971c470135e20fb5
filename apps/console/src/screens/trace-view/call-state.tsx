import type { Span, Task, Trace } from '@berth/contracts';
import { ATTR } from '@berth/contracts/attributes';
import { formatValue } from '../../display/format.ts';
import { RUNNING, StateBadge, StatusBadge } from '../../display/status.tsx';
import { TASK_STATE_NAMES, TASK_STATES } from '../../parts/tasks/states.ts';
import { TaskBadges } from '../../parts/tasks/task-badges.tsx';
import { isInterrupted } from './waterfall/roles.ts';

const ASKED = { ...TASK_STATES.input_required, label: 'Asked a question' };

interface Props {
  trace: Trace;
  request: Span | undefined;
  /** The one that the request started, while it is stored. */
  task: Task | undefined;
  retry: Span | undefined;
  isRunning: boolean;
}

/** Spans cannot tell a task that runs from one that waits, so the task is asked. They outlive it, though. */
export function CallState({ trace, request, task, retry, isRunning }: Props) {
  if (task) return <TaskBadges task={task} />;
  if (isRunning) return <StateBadge {...RUNNING} />;
  const status = TASK_STATE_NAMES.find((name) => name === request?.attributes[ATTR.taskStatus]);
  if (status) return <TaskBadges task={{ status, retried_as: formatValue(retry?.attributes[ATTR.task]) }} />;
  if (request && isInterrupted(request)) return <StateBadge {...TASK_STATES.interrupted} />;
  const hasAsked = formatValue(request?.attributes[ATTR.output]).startsWith('{"questions":');
  return hasAsked ? <StateBadge {...ASKED} /> : <StatusBadge status={trace.status} />;
}
