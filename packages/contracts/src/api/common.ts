import { z } from 'zod';
import { BerthError } from '../errors.ts';

export const Slug = z
  .string()
  .regex(
    /^[a-z0-9](?:[a-z0-9-]{0,30}[a-z0-9])?$/,
    'must be 1 to 32 lower-case letters, digits and hyphens, with no hyphen at either end',
  );

/** PostgreSQL stores no NUL, and a name has no use for control characters or half a character. */
export const Label = z
  .string()
  .trim()
  .min(1)
  .max(200)
  .regex(/^[^\p{Cc}\p{Cs}]*$/u, 'must not hold control characters');

export const Named = z.object({ id: z.string(), slug: z.string() });

export const Timestamp = z.iso.datetime({ offset: true });

export const PageQuery = z.object({
  limit: z.coerce.number().int().min(1).max(200).default(50),
  cursor: Label.optional().describe('The `next_cursor` of the page before'),
});
export type PageQuery = z.infer<typeof PageQuery>;

export const badCursor = () =>
  new BerthError('invalid_request', 'cursor: pass the `next_cursor` of the page before, unchanged.');

export interface Page<T> {
  data: T[];
  next_cursor: string | null;
}

export const pageOf = <T extends z.ZodType>(item: T) =>
  z.object({ data: z.array(item), next_cursor: z.string().nullable() });

/** For a URL that is sent keys or identities. */
export const SecureUrl = z
  .url({ protocol: /^https?$/, error: 'must be an https:// URL' })
  .max(2000)
  .regex(
    /^(https:\/\/[^/@\s]+|http:\/\/(localhost|127(\.\d+){3}|\[::1\])(:\d+)?)(\/[^#\s]*)?$/,
    'must be an https:// URL, with no password or fragment',
  );
