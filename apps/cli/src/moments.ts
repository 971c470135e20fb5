import { z } from 'zod';
import { CliError } from './errors.ts';

const UNIT_MINUTES: Record<string, number> = { m: 1, h: 60, d: 24 * 60, w: 7 * 24 * 60 };
const Moment = z.union([z.iso.date(), z.iso.datetime({ offset: true })]);

export const MOMENT_FORMS = 'a span such as 30m, 12h, 90d or 2w, or a date such as 2030-01-31';

/** Takes only forms that mean the same everywhere. A date alone is its first moment in UTC. */
export function momentOf(text: string, spans: 'ahead' | 'ago', now = Date.now()): string | undefined {
  const [, count, unit = ''] = /^(\d{1,5})([mhdw])$/.exec(text) ?? [];
  const minutes = UNIT_MINUTES[unit];
  if (minutes)
    return new Date(now + (spans === 'ago' ? -1 : 1) * Number(count) * minutes * 60_000).toISOString();
  return Moment.safeParse(text).success ? new Date(text).toISOString() : undefined;
}

/** For `--since` and `--until`. */
export function boundOf(flag: string, text: string | undefined): string | undefined {
  const moment = text === undefined ? undefined : momentOf(text, 'ago');
  if (text !== undefined && !moment) throw new CliError(`${flag} takes ${MOMENT_FORMS}.`);
  return moment;
}
