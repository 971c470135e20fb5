import type { TaskPrivacy } from '@berth/db';
import type { Scrubber } from '@berth/scrubber';

/** Hides what the project does now, and what it did when the task was made. */
export function secretsOfTask(row: { privacy: string | null }, present: Scrubber): Scrubber {
  const privacy = JSON.parse(row.privacy ?? 'null') as TaskPrivacy | null;
  return privacy ? present.and(privacy.values, privacy) : present;
}
