/** Finds the metadata of an outside identity provider, for sign-in and for a server's own provider. */
import { z } from 'zod';
import type { Fetch } from './outbound.ts';

const OPENID = '/.well-known/openid-configuration';
const OAUTH = '/.well-known/oauth-authorization-server';
const WELL_KNOWN = /\/\.well-known\/(openid-configuration|oauth-authorization-server)(?=\/|$)/;
/** The placeholder in Entra's issuer for the directory of whoever signs in. */
const ANY_DIRECTORY = '{tenantid}';
const DIRECTORY_ID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;
/** These publish metadata whose issuer is on another host. */
const MICROSOFT = /^login\.microsoftonline\.com$|\.b2clogin\.com$/;

const Metadata = z.looseObject({ issuer: z.string().max(2000) });
export type ProviderMetadata = z.infer<typeof Metadata>;

export interface ProviderAddress {
  /** The issuer, or any address by which the provider's metadata is found. */
  issuer: string;
  /** The metadata's URL. If it is set, `issuer` is not used for discovery. */
  discoveryUrl?: string | null;
}

const withoutSlash = (url: string) => url.replace(/\/+$/, '');

export const isSameIssuer = (one: string, other: string) => withoutSlash(one) === withoutSlash(other);

export const isMetadataUrl = (url: string) => new URL(url).pathname.includes('/.well-known/');

const hasManyDirectories = (issuer: string) => issuer.includes(ANY_DIRECTORY);

/** The `iss` that a token of this issuer must have, given the token's own claims. */
export const issuerFor = (issuer: string, { tid }: Record<string, unknown>) =>
  typeof tid === 'string' && /^[\w-]+$/.test(tid) ? issuer.replace(ANY_DIRECTORY, tid) : issuer;

/** The directory id in `iss`, if `issuer` has the directory placeholder. */
export function directoryIn(iss: string, issuer: string): string | undefined {
  if (!hasManyDirectories(issuer)) return undefined;
  const [tid] = iss.slice(issuer.indexOf(ANY_DIRECTORY)).split('/');
  return isSameIssuer(issuerFor(issuer, { tid }), iss) ? tid : undefined;
}

/** A subject is unique only within its directory. */
export const subjectOf = (issuer: string, { sub, tid }: Record<string, unknown>) =>
  hasManyDirectories(issuer) ? `${String(tid)}/${String(sub)}` : String(sub);

/** The address from which a client, which knows only the standard rules, finds the same metadata. */
export function discoverableAt(address: string): string {
  const url = new URL(address.replace(ANY_DIRECTORY, 'common'));
  if (!url.search && !isMetadataUrl(address) && !hasManyDirectories(address)) return address;
  const path = withoutSlash(url.pathname.replace(WELL_KNOWN, ''));
  // Clients drop a query, and Azure AD B2C also takes its policy in the path.
  const policy = url.searchParams.get('p');
  return url.origin + (policy ? path.replace(/\/v2\.0$/, `/${encodeURIComponent(policy)}/v2.0`) : path);
}

/** OpenID Connect appends its well-known path to the issuer's, and RFC 8414 puts its own first. */
function metadataUrls(address: string): string[] {
  if (isMetadataUrl(address)) return [address];
  const { origin, pathname, search } = new URL(address.replace(ANY_DIRECTORY, 'common'));
  const path = withoutSlash(pathname);
  return [...new Set([path + OPENID, OAUTH + path, path + OAUTH])].map((each) => origin + each + search);
}

/** Throws unless the metadata can be that of the provider that was asked for. */
function checkedIssuer(named: string, { issuer, discoveryUrl }: ProviderAddress): string {
  // One Entra directory was configured, so fill in its id to keep other directories out.
  const tid = directoryIn(issuer, named);
  if (tid && DIRECTORY_ID.test(tid)) return issuerFor(named, { tid });
  const { origin, hostname } = new URL(issuer);
  const isAlias =
    !discoveryUrl &&
    (isMetadataUrl(issuer) || URL.parse(named)?.origin === origin || MICROSOFT.test(hostname));
  if (isAlias || issuer === discoveryUrl || isSameIssuer(named, issuer)) return named;
  throw new Error(
    `it names another issuer, ${JSON.stringify(named.slice(0, 80))}. If that is right, give it as issuer, and the document's address as discovery_url`,
  );
}

export async function discoverProvider(
  address: ProviderAddress,
  fetch: Fetch,
): Promise<{ url: string; metadata: ProviderMetadata }> {
  let failure: string | undefined;
  for (const url of address.discoveryUrl ? [address.discoveryUrl] : metadataUrls(address.issuer)) {
    const response = await fetch(url, { headers: { accept: 'application/json', 'user-agent': 'Berth' } });
    const metadata = response.ok && Metadata.safeParse(await response.json().catch(() => null)).data;
    if (metadata) return { url, metadata: { ...metadata, issuer: checkedIssuer(metadata.issuer, address) } };
    failure ??= `${url} ${response.ok ? 'is no JSON object with an issuer' : `answered with status ${response.status}`}`;
  }
  throw new Error(`${failure}. If the document is elsewhere, give its address as discovery_url`);
}

/** Whether the issuer alone leads to this metadata. */
export const isFoundByIssuer = (url: string, issuer: string) =>
  !hasManyDirectories(issuer) && metadataUrls(issuer).includes(url);
