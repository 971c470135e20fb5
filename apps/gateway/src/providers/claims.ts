import { Email, Label } from '@berth/contracts';

const MOST_GROUPS = 1000;

/** What a provider says of a person. */
export interface Profile {
  email: string;
  name: string;
  domain: string | null;
  groups: string[];
}

const label = (value: unknown) => Label.safeParse(value).data;

/** Anyone can type an address into some providers, so only a verified one has a domain. */
export function profileOf(claims: Record<string, unknown>, groupsClaim: string): Profile {
  const address = Email.safeParse(claims.email).data;
  const isVerified = claims.email_verified === true || claims.email_verified === 'true';
  const email = address ?? label(claims.preferred_username)?.toLowerCase() ?? label(claims.sub) ?? 'unknown';
  return {
    email,
    name: label(claims.name) ?? email,
    domain: (isVerified && address?.split('@')[1]) || null,
    groups: [claims[groupsClaim]]
      .flat()
      .flatMap((group) => label(group) ?? [])
      .slice(0, MOST_GROUPS),
  };
}
