import { z } from 'zod';
import { CliError } from './errors.ts';

const UNIT_MINUTES: Record<string, number> = { m: 1, h: 60, d: 24 * 60, w: 7 * 24 * 60 };
const Moment = z.union([z.iso.date(), z.iso.datetime({ offset: true })]);

const FORMS = 'a span such as 30m, 12h, 90d or 2w, or a date such as 2030-01-31';

/** A flag's time. Takes only forms that mean the same everywhere. A date alone is its first moment in UTC. */
export function momentOf(flag: string, text: string | undefined, spans: 'ahead' | 'ago', now = Date.now()) {
  if (text === undefined) return undefined;
  const [, count, unit = ''] = /^(\d{1,5})([mhdw])$/.exec(text) ?? [];
  const minutes = UNIT_MINUTES[unit];
  if (minutes)
    return new Date(now + (spans === 'ago' ? -1 : 1) * Number(count) * minutes * 60_000).toISOString();
  if (Moment.safeParse(text).success) return new Date(text).toISOString();
  throw new CliError(`${flag} takes ${FORMS}.`);
}

export const periodOf = ({ since, until }: { since?: string; until?: string }) => ({
  since: momentOf('--since', since, 'ago'),
  until: momentOf('--until', until, 'ago'),
});
