import type { WorkerCall } from '@berth/contracts';
import type { Lane } from '@berth/sandbox';
import type { RunnableVersion } from './versions.ts';

/**
 * Decides which process a call runs in. A stateless server's tasks run apart from its direct calls, and
 * one that cannot be repeated runs alone, so that a runaway call cannot end an hour's work.
 */
export function laneFor(version: RunnableVersion, { request, task }: WorkerCall): Lane {
  const { id, tenantId, projectId, serverId, state } = version;
  const lane = (key: string, use: Lane['use'] = 'shared'): Lane => ({
    key,
    use,
    tenantId,
    projectId,
    serverId,
    stateful: state !== 'stateless',
  });
  if (state === 'per_caller') return lane(`${id}:caller:${request.caller.id}`);
  if (state === 'shared' || !task) return lane(id);
  return task.repeatable ? lane(`${id}:tasks`) : lane(`${id}:task`, 'exclusive');
}

export const versionOfLane = ({ key }: Lane) => key.replace(/:.*/s, '');
