import { BerthError, formatBytes, type Limits } from '@berth/contracts';
import { type Volume, volumeIsFull } from '@berth/sandbox';

const MB = 1024 * 1024;
/** A volume that is full may still grow by this much, or its server could not start and delete anything. */
export const SLACK_BYTES = 256 * 1024;

/** How large a volume that holds `bytes` may get, when its tenant has `room` left of `most`. */
export function volumeLimit(
  bytes: number,
  { room, most }: { room: number; most: number },
  limits: Limits,
): Volume['limit'] {
  const own = limits.volume_mb * MB;
  const overQuota = `would take the tenant past its quota of ${formatBytes(most)} (storage_bytes). Delete files, volumes or old versions, or ask the operator for more`;
  const message = bytes + room < own ? overQuota : volumeIsFull(limits.volume_mb);
  // A program can overshoot its limit before it is stopped, and must not do so again at every start.
  if (bytes > 2 * own || room < -own || (bytes === 0 && room <= 0))
    throw new BerthError('startup_failed', `The server was not started, because it ${message}.`);
  return { bytes: Math.max(Math.min(own, bytes + room), bytes + SLACK_BYTES), message };
}
