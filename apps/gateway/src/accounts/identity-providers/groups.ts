import { isJsonObject, Label } from '@berth/contracts';

const MOST_GROUPS = 1000;

/** A claim by its name, or else by a path with dots. A name may hold dots itself, as Auth0's URLs do. */
export function claimAt(claims: unknown, path: string): unknown {
  if (!isJsonObject(claims)) return undefined;
  if (Object.hasOwn(claims, path)) return claims[path];
  return Object.entries(claims)
    .filter(([name]) => path.startsWith(`${name}.`))
    .map(([name, inner]) => claimAt(inner, path.slice(name.length + 1)))
    .find((found) => found !== undefined);
}

/** Text is one group and is never split, since a group's name may hold commas and spaces. */
function namesIn(claim: unknown): unknown[] {
  if (Array.isArray(claim))
    return claim.map((group: unknown) =>
      isJsonObject(group) ? (group.name ?? group.display ?? group.value) : group,
    );
  // Zitadel sends an object whose keys are the roles.
  return isJsonObject(claim) ? Object.keys(claim) : [claim];
}

export const groupsIn = (claim: unknown): string[] =>
  namesIn(claim)
    .flatMap((name) => Label.safeParse(typeof name === 'number' ? String(name) : name).data ?? [])
    .slice(0, MOST_GROUPS);
