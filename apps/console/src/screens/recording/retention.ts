import { countOf, formatDuration } from '../../display/format.ts';

const HOUR = 3_600_000;
const DAY = 24 * HOUR;
const USUAL = [HOUR, 6 * HOUR, DAY, 3 * DAY, 7 * DAY, 14 * DAY, 30 * DAY, 90 * DAY];

function formatRetention(ms: number): string {
  if (ms % DAY === 0) return countOf(ms / DAY, 'day');
  return ms % HOUR === 0 ? countOf(ms / HOUR, 'hour') : formatDuration(ms);
}

/** The API takes any length, so the present one is offered even if it is unusual. */
export function retentionOptions(present: number | null, longest: number) {
  const lengths = new Set([...USUAL.filter((ms) => ms < longest), ...(present === null ? [] : [present])]);
  return [
    ...[...lengths].sort((a, b) => a - b).map((ms) => ({ value: String(ms), label: formatRetention(ms) })),
    { value: '', label: `As long as the operator allows (${formatRetention(longest)})` },
  ];
}
