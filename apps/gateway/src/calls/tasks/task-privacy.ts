import type { TaskPrivacy } from '@berth/db';
import type { Scrubber } from '@berth/scrubber';

/** Hides the project's current secrets, and those from the task's creation. */
export function secretsOfTask(row: { privacy: string | null }, present: Scrubber): Scrubber {
  const privacy = JSON.parse(row.privacy ?? 'null') as TaskPrivacy | null;
  return privacy ? present.and(privacy.values, privacy) : present;
}
