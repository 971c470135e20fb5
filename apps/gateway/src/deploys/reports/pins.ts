import type { Manifest, RemoteChange } from '@berth/contracts';
import { changedPins, pinnedDefinitions } from '@berth/server-model';

type Definition = RemoteChange['definitions'][number];

/** The definitions that differ between two manifests of a remote server. Empty if either is not a remote server's. */
export function changedDefinitions(before: Manifest, after: Manifest): Definition[] {
  const [were, are] = [pinnedDefinitions(before), pinnedDefinitions(after)];
  return changedPins(before, after).map((key) => {
    const colon = key.indexOf(':');
    const which = { of: key.slice(0, colon) as Definition['of'], name: key.slice(colon + 1) };
    return { ...which, before: were.get(key) ?? null, after: are.get(key) ?? null };
  });
}
