import { BerthError } from '@berth/contracts';
import leven from 'leven';

const MOST_OFFERED = 20;

/** The error lists the existing names, most similar first. */
export function unknownName(slug: string, what: string, given: string, names: string[]): BerthError {
  const wanted = given.slice(0, 200);
  const nearest = names
    .map((name) => ({ name, distance: leven(name.slice(0, 200).toLowerCase(), wanted.toLowerCase()) }))
    .toSorted((a, b) => a.distance - b.distance)
    .slice(0, MOST_OFFERED)
    .map(({ name }) => name);
  const more = names.length > MOST_OFFERED ? ` and ${names.length - MOST_OFFERED} more` : '';
  return new BerthError(
    'not_found',
    `"${slug}" has no ${what} "${wanted}". It has ${nearest.join(', ') || 'none'}${more}.`,
  );
}
