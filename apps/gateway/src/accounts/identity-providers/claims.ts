import { Email, Label } from '@berth/contracts';
import { claimAt, groupsIn } from './groups.ts';

type Claims = Record<string, unknown>;

interface ClaimSettings {
  issuer: string;
  groupsClaim: string;
}

export interface Profile {
  email: string;
  name: string;
  domain: string | null;
  groups: string[];
}

const label = (value: unknown) => Label.safeParse(value).data;

/** Undefined unless the provider vouches that the person belongs to the address's domain. */
function domainOf(address: string, claims: Claims, issuer: string): string | undefined {
  // Anyone can type an address into some providers.
  if (claims.email_verified !== true && claims.email_verified !== 'true') return undefined;
  const domain = address.split('@')[1];
  // A personal Google account can have a company's address, and keep it after leaving. Only the company's own have `hd`.
  const isGoogle = URL.parse(issuer)?.hostname === 'accounts.google.com';
  return !isGoogle || label(claims.hd)?.toLowerCase() === domain ? domain : undefined;
}

/** Azure AD B2C sends a list. */
export const addressIn = ({ email, emails }: Claims) => Email.safeParse(email ?? [emails].flat()[0]).data;

/** ADFS and Entra v1 use other claims for the user name. */
const userNameIn = ({ preferred_username, upn, unique_name }: Claims) =>
  (label(preferred_username) ?? label(upn) ?? label(unique_name))?.toLowerCase();

/** Whether the userinfo endpoint could add nothing that matters. */
export const hasAllClaims = (claims: Claims, { groupsClaim }: ClaimSettings) =>
  [claims.email, claims.email_verified, claimAt(claims, groupsClaim)].every((claim) => claim !== undefined);

/** Whether the claims hold anything about the person besides `sub`. */
export const describesPerson = (claims: Claims, { groupsClaim }: ClaimSettings) =>
  (addressIn(claims) ?? userNameIn(claims) ?? claimAt(claims, groupsClaim)) !== undefined;

/** A claim in the ID token wins. */
export function withUserInfo(claims: Claims, more: Claims, { groupsClaim }: ClaimSettings): Claims {
  const isSameAddress = (addressIn(claims) ?? addressIn(more)) === addressIn(more);
  return {
    ...more,
    ...(!isSameAddress && { email: undefined, email_verified: undefined }),
    ...claims,
    [groupsClaim]: claimAt(claims, groupsClaim) ?? claimAt(more, groupsClaim),
  };
}

export function profileOf(claims: Claims, { issuer, groupsClaim }: ClaimSettings): Profile {
  const address = addressIn(claims);
  const email = address ?? userNameIn(claims) ?? label(claims.sub) ?? 'unknown';
  return {
    email,
    name: label(claims.name) ?? email,
    domain: (address && domainOf(address, claims, issuer)) || null,
    groups: groupsIn(claimAt(claims, groupsClaim)),
  };
}
