import { SetupError } from '@berth/contracts';

function remedyFor(message: string, setting: string): string {
  if (/certificate/i.test(message))
    return `In ${setting}, name the authority's file with sslrootcert, or choose another sslmode.`;
  if (/\bSSL\b/.test(message)) return `In ${setting}, choose another sslmode.`;
  // These are PgBouncer's words, and not PostgreSQL's.
  if (message.startsWith('no such database'))
    return `Check ${setting}, and behind a pooler set BERTH_DIRECT_DATABASE_URL to the server itself.`;
  return `Check ${setting}.`;
}

/** `setting` holds the URL that failed. */
export function cannotConnect(cause: NodeJS.ErrnoException, setting: string): SetupError {
  // Node adds advice on its own flags, which is not the remedy here.
  const message = cause.message.replace(/; if the root CA .*/, '') || String(cause.code);
  return new SetupError(`Cannot connect to PostgreSQL: ${message}. ${remedyFor(message, setting)}`, {
    cause,
  });
}
