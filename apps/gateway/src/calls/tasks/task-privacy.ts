import type { TaskPrivacy } from '@berth/db';
import type { Scrubber } from '@berth/scrubber';

export const privacyOf = ({ privacy }: { privacy: string | null }) =>
  privacy === null ? undefined : (JSON.parse(privacy) as TaskPrivacy);

/** Hides what the project does now, and what it did when the task was made. */
export function secretsOfTask(row: { privacy: string | null }, present: Scrubber): Scrubber {
  const privacy = privacyOf(row);
  return privacy ? present.and(privacy.values, privacy) : present;
}
