import type { TaskPolicy } from '@berth/db';
import type { Call } from '../call.ts';
import { callerKeyOf } from './seen-labels.ts';

export function taskPolicyOf({ server, request, toolPolicy }: Call): TaskPolicy | undefined {
  const { labels = [], filters } = toolPolicy ?? {};
  const policy: TaskPolicy = {
    ...(server.within && { through: server.within.slug }),
    ...(labels.length > 0 && { labels: { callerKey: callerKeyOf(request.caller), names: labels } }),
    ...(filters?.result.length && { filters: { functions: filters.result, server: server.slug } }),
  };
  return Object.keys(policy).length > 0 ? policy : undefined;
}
