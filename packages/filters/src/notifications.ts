import { type Notification, PROGRESS } from '@berth/contracts';

/** Logs and progress messages could carry what a filter takes out of the result, so only the counts go on. */
export function withoutText({ method, params = {} }: Notification): Notification | undefined {
  return method === PROGRESS
    ? { method, params: { progress: params.progress, total: params.total } }
    : undefined;
}
