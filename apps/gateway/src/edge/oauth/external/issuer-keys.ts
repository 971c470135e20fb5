import { BerthError, type IdentityProvider } from '@berth/contracts';
import { createRemoteJWKSet, customFetch, errors, type JWTVerifyGetKey } from 'jose';
import { z } from 'zod';
import { explainFailure, type Fetch } from '../../../core/outbound.ts';

/** Strangers can make us look for keys, so a provider that has failed is left alone for this long. */
const PAUSE_MS = 5000;

const Metadata = z.object({ issuer: z.string(), jwks_uri: z.url() });

/** OpenID Connect appends its well-known path to the issuer's, and RFC 8414 puts its own first. */
function metadataUrls(issuer: string): string[] {
  const { origin, pathname } = new URL(issuer);
  const path = pathname.replace(/\/$/, '');
  return [
    `${origin}${path}/.well-known/openid-configuration`,
    `${origin}/.well-known/oauth-authorization-server${path}`,
  ];
}

async function discoverKeysUrl(issuer: string, fetch: Fetch): Promise<string> {
  for (const url of metadataUrls(issuer)) {
    const response = await fetch(url, { headers: { accept: 'application/json' } });
    const metadata = response.ok && Metadata.safeParse(await response.json().catch(() => null)).data;
    if (!metadata) continue;
    if (metadata.issuer === issuer) return metadata.jwks_uri;
    throw new Error('its metadata names another issuer');
  }
  throw new Error('it publishes no metadata with a jwks_uri, so set identity_provider.jwks_uri');
}

const unavailable = (error: unknown) =>
  new BerthError(
    'provider_failed',
    `The keys of this server's identity provider could not be read: ${explainFailure(error)}`,
  );

/** The signing keys of a tenant's own provider. jose keeps them, and looks again for one that it does not know. */
export function issuerKeys({ issuer, jwks_uri }: IdentityProvider, fetch: Fetch): JWTVerifyGetKey {
  let failure: { error: BerthError; until: number } | undefined;
  const keys = createRemoteJWKSet(new URL(jwks_uri ?? issuer), {
    async [customFetch](_url, { headers }) {
      if (failure && failure.until > Date.now()) throw failure.error;
      try {
        const response = await fetch(jwks_uri ?? (await discoverKeysUrl(issuer, fetch)), { headers });
        if (response.status !== 200) throw new Error(`the answer had status ${response.status}`);
        const body: unknown = await response.json().catch(() => null);
        if (!z.object({ keys: z.array(z.object({})) }).safeParse(body).success)
          throw new Error('the answer is no key set');
        return Response.json(body);
      } catch (error) {
        failure = { error: unavailable(error), until: Date.now() + PAUSE_MS };
        throw failure.error;
      }
    },
  });
  return (header, token) =>
    keys(header, token).catch((error: unknown) => {
      // What jose does not name itself is a key that cannot be imported.
      throw error instanceof BerthError || error instanceof errors.JOSEError ? error : unavailable(error);
    });
}
