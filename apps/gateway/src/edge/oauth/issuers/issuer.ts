import { BerthError, type IdentityProvider } from '@berth/contracts';
import { createRemoteJWKSet, customFetch, errors, type JWTVerifyGetKey } from 'jose';
import { z } from 'zod';
import { explainFailure, type Fetch } from '../../../core/outbound.ts';
import {
  discoverableAt,
  discoverProvider,
  isMetadataUrl,
  isSameIssuer,
} from '../../../core/provider-metadata.ts';

/** Anyone can trigger a key fetch, so a provider that has failed is not contacted for this long. */
const PAUSE_MS = 5000;

const Metadata = z.object({ jwks_uri: z.url(), access_token_issuer: z.string().optional().catch(undefined) });
const KeySet = z.object({ keys: z.array(z.object({})) });

interface Discovered {
  /** The accepted values of `iss`. The first is the provider's own `issuer`. */
  names: string[];
  keysUrl: string;
}

const unavailable = (error: unknown) =>
  new BerthError(
    'provider_failed',
    `The keys of this server's identity provider could not be read: ${explainFailure(error)}`,
  );

/** The keys and issuer names of a server's own identity provider. */
export class Issuer {
  readonly #keys: JWTVerifyGetKey;
  #discovered: Promise<Discovered> | undefined;
  #hasFetchedKeys = false;
  #failure: { error: BerthError; until: number } | undefined;

  constructor(
    private readonly provider: IdentityProvider,
    private readonly fetch: Fetch,
  ) {
    this.#keys = createRemoteJWKSet(new URL(provider.issuer), {
      [customFetch]: (_url, { headers }) => this.#fetchKeys(headers),
    });
  }

  /** jose caches the keys, and fetches them again for an unknown key id. */
  readonly keyFor: JWTVerifyGetKey = async (header, token) => {
    try {
      return await this.#keys(header, token);
    } catch (error) {
      // Any other error means that a key could not be imported.
      throw error instanceof BerthError || error instanceof errors.JOSEError ? error : unavailable(error);
    }
  };

  async names(): Promise<string[]> {
    return (await this.#known()).names;
  }

  /** Where clients sign in. They compare it exactly with the metadata's issuer, including a trailing slash. */
  async address(): Promise<string> {
    const address = discoverableAt(this.provider.discovery_url ?? this.provider.issuer);
    // Clients may reach a provider that Berth cannot.
    const names = await this.names().catch(() => []);
    return names.find((name) => isSameIssuer(name, address)) ?? address;
  }

  #known(): Promise<Discovered> {
    return (this.#discovered ??= this.#unlessPaused(() => this.#discover()).catch((error: unknown) => {
      this.#discovered = undefined;
      throw error;
    }));
  }

  async #discover(): Promise<Discovered> {
    const { issuer, discovery_url: discoveryUrl, jwks_uri: keysUrl } = this.provider;
    if (keysUrl && !isMetadataUrl(issuer)) return { names: [issuer], keysUrl };
    const { metadata } = await discoverProvider({ issuer: discoveryUrl ?? issuer, discoveryUrl }, this.fetch);
    const { data } = Metadata.safeParse({ ...metadata, ...(keysUrl && { jwks_uri: keysUrl }) });
    if (!data) throw new Error('its metadata has no jwks_uri, so set identity_provider.jwks_uri');
    // With a discovery URL, the configured issuer is used as given: Entra's access tokens may not match its metadata.
    if (discoveryUrl && discoveryUrl !== issuer) return { names: [issuer], keysUrl: data.jwks_uri };
    // ADFS has a second name, for access tokens.
    return { names: [metadata.issuer, data.access_token_issuer ?? []].flat(), keysUrl: data.jwks_uri };
  }

  #fetchKeys(headers: Headers): Promise<Response> {
    return this.#unlessPaused(async () => {
      // The keys may have moved since the metadata was read.
      const { keysUrl } = await (this.#hasFetchedKeys ? this.#discover() : this.#known());
      this.#hasFetchedKeys = true;
      const response = await this.fetch(keysUrl, { headers });
      if (response.status !== 200) throw new Error(`the answer had status ${response.status}`);
      const body: unknown = await response.json().catch(() => null);
      if (!KeySet.safeParse(body).success) throw new Error('the answer is no key set');
      return Response.json(body);
    });
  }

  async #unlessPaused<T>(read: () => Promise<T>): Promise<T> {
    if (this.#failure && this.#failure.until > Date.now()) throw this.#failure.error;
    try {
      return await read();
    } catch (error) {
      this.#failure = {
        error: error instanceof BerthError ? error : unavailable(error),
        until: Date.now() + PAUSE_MS,
      };
      throw this.#failure.error;
    }
  }
}
