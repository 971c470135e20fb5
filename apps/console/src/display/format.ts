const threeDigits = (value: number) => Number(value.toPrecision(3));

/** About three significant digits, in the unit that a person would choose. */
export function formatDuration(ms: number): string {
  if (ms < 1) return `${Number(Math.max(0, ms).toFixed(2))} ms`;
  // Rounding comes before the choice of a unit, or 999.7 would read "1000 ms".
  if (threeDigits(ms) < 1000) return `${threeDigits(ms)} ms`;
  if (threeDigits(ms / 1000) < 60) return `${threeDigits(ms / 1000)} s`;
  const seconds = Math.round(ms / 1000);
  if (seconds < 3600) return inTwoUnits(seconds, 'min', 's');
  return inTwoUnits(Math.round(seconds / 60), 'h', 'min');
}

function inTwoUnits(count: number, large: string, small: string): string {
  const whole = `${Math.floor(count / 60)} ${large}`;
  return count % 60 === 0 ? whole : `${whole} ${count % 60} ${small}`;
}

const TIME = { hour: '2-digit', minute: '2-digit', second: '2-digit', hourCycle: 'h23' } as const;
const DAY = { month: 'short', day: 'numeric' } as const;
const clock = new Intl.DateTimeFormat(undefined, TIME);
const dayAndClock = new Intl.DateTimeFormat(undefined, { ...DAY, ...TIME });
const exact = new Intl.DateTimeFormat(undefined, {
  ...DAY,
  ...TIME,
  year: 'numeric',
  fractionalSecondDigits: 3,
});

/** The time of day, with the date unless it is today. */
export function formatTime(timestamp: string, now = new Date()): string {
  const date = new Date(timestamp);
  return (date.toDateString() === now.toDateString() ? clock : dayAndClock).format(date);
}

const day = new Intl.DateTimeFormat(undefined, { ...DAY, year: 'numeric' });
const minute = new Intl.DateTimeFormat(undefined, { ...TIME, second: undefined });

/** For what may be months away: the date, or the time if it is today. */
export function formatDay(timestamp: string, now = new Date()): string {
  const date = new Date(timestamp);
  return date.toDateString() === now.toDateString() ? `Today, ${minute.format(date)}` : day.format(date);
}

export const formatExactTime = (timestamp: string) => exact.format(new Date(timestamp));

/** An attribute's value, which may be of any JSON type. */
export const formatValue = (value: unknown): string =>
  typeof value === 'string' ? value : (JSON.stringify(value) ?? '');

export const countOf = (count: number, noun: string) =>
  `${count.toLocaleString()} ${noun}${count === 1 ? '' : 's'}`;

/** As the limits count them: a megabyte is 1024 × 1024 bytes. */
export const MEGABYTE = 1024 * 1024;

export const formatBytes = (bytes: number) =>
  bytes < MEGABYTE ? `${Math.ceil(bytes / 1024)} KB` : `${threeDigits(bytes / MEGABYTE).toLocaleString()} MB`;

const relative = new Intl.RelativeTimeFormat('en', { style: 'short' });
const UNITS = [
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
] as const;

export function formatAgo(timestamp: string, now = Date.now()): string {
  const ms = now - Date.parse(timestamp);
  const found = UNITS.find(([, length]) => ms >= length);
  return found ? relative.format(-Math.floor(ms / found[1]), found[0]) : 'just now';
}

export const formatShare = (part: number, whole: number) =>
  `${whole > 0 ? threeDigits((part / whole) * 100) : 0}%`;

export const formatLatency = (ms: number | null) => (ms === null ? '–' : formatDuration(ms));
