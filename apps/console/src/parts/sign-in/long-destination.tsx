import { Navigate } from 'react-router';
import { storageKey } from '../../api/public-path.ts';
import { routeOf, safeNext } from './destinations.ts';

const KEY = storageKey('destination');
const RESUME = '/console/resume';
/** The most that the gateway carries through a provider. An agent's link, with its note, can be longer. */
const LONGEST = 1000;

/** Where a provider is to send the person, so that they end up at `next`. */
export function nextForProvider(next: string): string {
  const destination = safeNext(next);
  if (destination.length <= LONGEST) return destination;
  sessionStorage.setItem(KEY, destination);
  return RESUME;
}

export const ResumeRoute = () => <Navigate to={routeOf(safeNext(sessionStorage.getItem(KEY)))} replace />;
