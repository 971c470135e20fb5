import { type CallRequest, identityOf, METHODS, type WorkerCall } from '@berth/contracts';
import type { Lane } from '@berth/sandbox';
import type { RunnableVersion } from '../versions/versions.ts';

function laneOf(version: RunnableVersion, key: string, use: Lane['use'] = 'shared'): Lane {
  const { tenantId, projectId, serverId, state } = version;
  return { key, use, tenantId, projectId, serverId, stateful: state !== 'stateless' };
}

export const laneOfDirectCalls = (version: RunnableVersion) => laneOf(version, version.id);

function laneOfCaller(version: RunnableVersion, { caller, method }: CallRequest): Lane {
  const lane = laneOf(version, `${version.id}:caller:${identityOf(caller)}`);
  if (!caller.oneRequest) return { ...lane, anonymous: caller.kind === 'anonymous' };
  // This caller cannot return, so the process is used once. A subscription keeps it while it is renewed.
  return { ...lane, stateful: false, use: method === METHODS.subscribe ? 'shared' : 'once' };
}

/**
 * Decides which process a call runs in. A stateless server's tasks run apart from its direct calls, and
 * one that cannot be repeated runs alone, so that a runaway call cannot end an hour's work.
 */
export function laneFor(version: RunnableVersion, { request, task }: WorkerCall): Lane {
  const { id, state } = version;
  if (state === 'per_caller') return laneOfCaller(version, request);
  if (state === 'shared' || !task) return laneOfDirectCalls(version);
  return task.repeatable ? laneOf(version, `${id}:tasks`) : laneOf(version, `${id}:task`, 'exclusive');
}

export const versionOfLane = ({ key }: Lane) => key.replace(/:.*/s, '');
