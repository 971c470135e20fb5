import { BerthError, type ErrorCode, invalid, notFound } from '@berth/contracts';

export const noSuchServer = (slug: string) => notFound(`This project has no server "${slug}".`);

export const serverPaused = (slug: string) =>
  new BerthError('server_paused', `Berth's operator has paused the server "${slug}".`, {
    retryAfterSeconds: 60,
  });

export const noSuchVersion = (slug: string, lastVersion: number) =>
  notFound(`"${slug}" has versions 1 to ${lastVersion} only, less any that were deleted.`);

export const noSuchFunction = (slug: string) => notFound(`This project has no function "${slug}".`);

export const invalidField = (field: string, message: string) =>
  invalid(`${field}: ${message}`, { errors: [{ field, message }] });

export function overLimit(cause: string, resetsInMs: number, code: ErrorCode = 'rate_limited'): BerthError {
  const retryAfterSeconds = Math.max(1, Math.ceil(resetsInMs / 1000));
  const detail = `${cause}. Try again in ${retryAfterSeconds} s.`;
  return new BerthError(code, detail, { retryAfterSeconds, status: 429 });
}
