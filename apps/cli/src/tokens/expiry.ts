import { CliError } from '../errors.ts';
import { MOMENT_FORMS, momentOf } from '../moments.ts';

export function expiryOf(text: string, now = Date.now()): string {
  const moment = momentOf(text, 'ahead', now);
  if (!moment) throw new CliError(`--expires takes ${MOMENT_FORMS}.`);
  return moment;
}
