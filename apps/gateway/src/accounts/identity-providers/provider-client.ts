import { isJsonObject } from '@berth/contracts';
import { decodeJwt } from 'jose';
import * as oauth from 'oauth4webapi';
import type { Fetch } from '../../core/outbound.ts';
import { directoryIn, issuerFor, type ProviderMetadata } from '../../core/provider-metadata.ts';

export interface FlowChecks {
  state: string;
  nonce: string;
  verifier: string;
}

interface Registration {
  clientId: string;
  secret: string;
  redirectUri: string;
}

export const newChecks = (): FlowChecks => ({
  state: oauth.generateRandomState(),
  nonce: oauth.generateRandomNonce(),
  verifier: oauth.generateRandomCodeVerifier(),
});

export class ProviderClient {
  readonly #server: oauth.AuthorizationServer;
  readonly #client: oauth.Client;
  readonly #http;

  constructor(
    metadata: ProviderMetadata,
    private readonly registration: Registration,
    fetch: Fetch,
  ) {
    this.#server = metadata as oauth.AuthorizationServer;
    this.#client = { client_id: registration.clientId };
    this.#http = {
      [oauth.customFetch]: (url: string, init: object) => fetch(url, init),
      // `fetch` allows plain HTTP on loopback alone.
      // oxlint-disable-next-line typescript/no-deprecated
      [oauth.allowInsecureRequests]: true,
    };
  }

  async authorizationUrl(scopes: string[], { state, nonce, verifier }: FlowChecks): Promise<string> {
    const url = new URL(this.#server.authorization_endpoint ?? '');
    const parameters = {
      client_id: this.registration.clientId,
      redirect_uri: this.registration.redirectUri,
      response_type: 'code',
      scope: scopes.join(' '),
      state,
      nonce,
      code_challenge: await oauth.calculatePKCECodeChallenge(verifier),
      code_challenge_method: 'S256',
    };
    for (const [name, value] of Object.entries(parameters)) url.searchParams.set(name, value);
    return url.href;
  }

  /** Trades the callback's code for the claims of a verified ID token. */
  async redeem(callback: URLSearchParams, checks: FlowChecks) {
    const response = await this.#requestTokens(callback, checks);
    const body: unknown = await response
      .clone()
      .json()
      .catch(() => null);
    const tokens = response.ok && isJsonObject(body) ? body : {};
    const { id_token: idToken, access_token: accessToken } = tokens;
    const hasIdToken = typeof idToken === 'string';
    const server = {
      ...this.#server,
      issuer: issuerFor(this.#server.issuer, hasIdToken ? decodeJwt(idToken) : {}),
    };
    // Azure AD B2C sends no access token unless an API's scope is asked for, and the library insists on one.
    const whole =
      hasIdToken && !accessToken
        ? Response.json({ ...tokens, access_token: 'none', token_type: 'bearer' })
        : response;
    const result = await oauth.processAuthorizationCodeResponse(server, this.#client, whole, {
      expectedNonce: checks.nonce,
      requireIdToken: true,
    });
    await oauth.validateApplicationLevelSignature(server, whole, this.#http);
    return {
      claims: oauth.getValidatedIdTokenClaims(result) as oauth.IDToken,
      accessToken: accessToken ? result.access_token : undefined,
    };
  }

  /** Empty if there is no endpoint to ask, or no token to ask with. */
  async userInfo(accessToken: string | undefined, subject: string): Promise<Record<string, unknown>> {
    if (!accessToken || !this.#server.userinfo_endpoint) return {};
    const response = await oauth.userInfoRequest(this.#server, this.#client, accessToken, this.#http);
    if (response.status !== 200) throw new UserInfoRefusal(response.status);
    return await oauth.processUserInfoResponse(this.#server, this.#client, subject, response);
  }

  #requestTokens(callback: URLSearchParams, { state, verifier }: FlowChecks): Promise<Response> {
    const { secret, redirectUri } = this.registration;
    const { issuer, token_endpoint_auth_methods_supported: methods } = this.#server;
    const tid = directoryIn(callback.get('iss') ?? '', issuer);
    const server = { ...this.#server, issuer: issuerFor(issuer, { tid }) };
    const answer = oauth.validateAuthResponse(server, this.#client, callback, state);
    // A provider that lists no methods must accept HTTP Basic.
    const authenticate = methods?.includes('client_secret_post')
      ? oauth.ClientSecretPost(secret)
      : oauth.ClientSecretBasic(secret);
    return oauth.authorizationCodeGrantRequest(
      server,
      this.#client,
      authenticate,
      answer,
      redirectUri,
      verifier,
      this.#http,
    );
  }
}

export class UserInfoRefusal extends Error {
  constructor(readonly status: number) {
    super(`it answered with status ${status}`);
  }
}

/** The provider's error code, such as `access_denied`. */
export const refusalIn = (error: unknown) =>
  error instanceof oauth.AuthorizationResponseError || error instanceof oauth.ResponseBodyError
    ? error.error.slice(0, 100)
    : undefined;
