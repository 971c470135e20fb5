import { BerthError, type CallLimits, type FunctionSettings, type Limits } from '@berth/contracts';
import { overLimit } from '../../core/errors.ts';

const MINUTE_MS = 60_000;
const DAY_MS = 86_400_000;

/** The key of the count of all a function's calls. */
export const WHOLE_DAY = 'day';

export interface Window {
  count: number;
  endsAt: number;
}

export const limitsInForce = ({ rate_limit: own }: FunctionSettings, limits: Limits): CallLimits => ({
  per_ip_per_minute: own.per_ip_per_minute ?? limits.per_ip_per_minute,
  per_ip_per_day: own.per_ip_per_day ?? limits.per_ip_per_day,
  per_function_per_day: own.per_function_per_day ?? limits.per_function_per_day,
});

/** The longest window comes first, so that `Retry-After` is correct. */
export const keysOf = (network: string): [keyof CallLimits, string][] => [
  ['per_function_per_day', WHOLE_DAY],
  ['per_ip_per_day', `day ${network}`],
  ['per_ip_per_minute', `minute ${network}`],
];

/**
 * Counts a call in all of its windows, or in none and returns the refusal, so that a refused visitor uses up
 * nobody else's calls. A minute starts with its first call, and a day at midnight UTC.
 */
export function count(
  windows: Map<string, Window>,
  network: string,
  limits: CallLimits,
  now: number,
): BerthError | undefined {
  const own = keysOf(network).map(([name, key]) => {
    const open = windows.get(key);
    const endsAt = name === 'per_ip_per_minute' ? now + MINUTE_MS : (Math.floor(now / DAY_MS) + 1) * DAY_MS;
    return { name, key, window: open && open.endsAt > now ? open : { count: 0, endsAt } };
  });
  const full = own.find(({ name, window }) => window.count >= limits[name]);
  if (full) {
    const { name, window } = full;
    return overLimit(`Over the function's limit of ${limits[name]} calls (${name})`, window.endsAt - now);
  }
  for (const { key, window } of own) windows.set(key, { count: window.count + 1, endsAt: window.endsAt });
  return undefined;
}
