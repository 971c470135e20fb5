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

/** Undefined unless the provider vouches that the person belongs to the address's domain. */
function domainOf(address: string, claims: Record<string, unknown>, issuer: string): string | undefined {
  // Anyone can type an address into some providers.
  if (claims.email_verified !== true && claims.email_verified !== 'true') return undefined;
  const domain = address.split('@')[1];
  // A personal Google account can have a company's address, and keep it after leaving. Only the company's own have `hd`.
  const isGoogle = URL.parse(issuer)?.hostname === 'accounts.google.com';
  return !isGoogle || label(claims.hd)?.toLowerCase() === domain ? domain : undefined;
}

export function profileOf(
  claims: Record<string, unknown>,
  { issuer, groupsClaim }: { issuer: string; groupsClaim: string },
): Profile {
  const address = Email.safeParse(claims.email).data;
  const email = address ?? label(claims.preferred_username)?.toLowerCase() ?? label(claims.sub) ?? 'unknown';
  return {
    email,
    name: label(claims.name) ?? email,
    domain: (address && domainOf(address, claims, issuer)) || null,
    groups: [claims[groupsClaim]]
      .flat()
      .flatMap((group) => label(group) ?? [])
      .slice(0, MOST_GROUPS),
  };
}
