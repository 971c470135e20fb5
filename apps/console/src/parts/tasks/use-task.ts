import type { Task } from '@berth/contracts';
import { useProject } from '../../session/project-scope.tsx';

const QUICK_MS = 1000;
const SLOW_MS = 3000;

/** One that did not succeed can still change: someone may retry it. */
function intervalFor(task: Task | null | undefined): number | false {
  if (!task || task.status === 'completed' || task.retried_as) return false;
  return task.finished_at ? SLOW_MS : QUICK_MS;
}

/** Follows a task. Its data is null if there is no such task. With an empty id, nothing is read. */
export const useTask = (id: string) =>
  useProject().api.useOptional(
    'GET /v1/projects/:pid/tasks/:id',
    { id },
    { enabled: id !== '', refetchInterval: ({ state }) => intervalFor(state.data) },
  );
