import { BerthError } from '@berth/contracts';

/** A deploy's precondition. `live` is the revision that the slug has now, or null if it is free. */
export function checkReplaces(
  { slug, replaces }: { slug: string; replaces?: string | null },
  live: string | null,
): void {
  if (replaces === undefined || replaces === live) return;
  const change =
    replaces === null ? 'exists already' : live === null ? 'has been deleted' : 'has been changed';
  throw new BerthError(
    'changed_meanwhile',
    `Nothing was deployed, because "${slug}" ${change}. Read it again, or deploy without \`replaces\`.`,
  );
}
