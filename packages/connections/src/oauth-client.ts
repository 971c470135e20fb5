import type { OAuthSettings } from '@berth/contracts';
import { Scrubber } from '@berth/scrubber';
import * as oauth from 'oauth4webapi';
import { type Preset, PRESETS } from './presets.ts';
import { standardReply } from './token-replies.ts';

export type Fetch = (url: string, init: RequestInit) => Promise<Response>;

/** What a caller holds at a service. A key that was pasted has only `access`. */
export interface Grant {
  access: string;
  refresh?: string;
  lifetimeMs?: number;
}

/** Errors that mean the grant has ended. Any other is temporary, or a fault of the client's settings. */
const ENDED =
  /^(invalid_grant|(bad|invalid)_refresh_token|invalid_token|token_(revoked|expired)|unauthorized_client|access_denied|interaction_required)$/;

/** Its message holds no credential. */
export class OAuthFailure extends Error {
  constructor(
    message: string,
    readonly hasEnded = false,
  ) {
    super(message);
  }
}

/** The library also escapes `-` and `_`, as the RFC says to, and many services then do not know the client. */
const basicAuth =
  (secret: string): oauth.ClientAuth =>
  (_server, { client_id }, _body, headers) =>
    headers.set('authorization', `Basic ${btoa([client_id, secret].map(encodeURIComponent).join(':'))}`);

/** Berth as the client of one outside service. */
export class OAuthClient {
  readonly #preset: Partial<Preset>;
  readonly #server: oauth.AuthorizationServer;
  readonly #client: oauth.Client;
  readonly #auth: oauth.ClientAuth;

  constructor(
    private readonly settings: OAuthSettings,
    private readonly secret: string | undefined,
    private readonly fetch: Fetch,
  ) {
    const { preset, authorization_url, token_url, client_id } = settings;
    this.#preset = preset ? PRESETS[preset] : {};
    this.#server = { issuer: authorization_url, token_endpoint: token_url };
    this.#client = { client_id };
    const isBasic = (settings.client_auth ?? this.#preset.client_auth) === 'basic';
    this.#auth = secret ? (isBasic ? basicAuth : oauth.ClientSecretPost)(secret) : oauth.None();
  }

  static newVerifier = () => oauth.generateRandomCodeVerifier();

  async authorizationUrl(redirect_uri: string, state: string, verifier: string): Promise<string> {
    const { authorization_url, client_id, parameters } = this.settings;
    const { name = 'scope', separator = ' ' } = this.#preset.scopeParameter ?? {};
    const url = new URL(authorization_url);
    const all = {
      ...this.#preset.parameters,
      ...parameters,
      ...this.#resource,
      ...(this.#scopes.length > 0 && { [name]: this.#scopes.join(separator) }),
      response_type: 'code',
      client_id,
      redirect_uri,
      state,
      code_challenge: await oauth.calculatePKCECodeChallenge(verifier),
      code_challenge_method: 'S256',
    };
    for (const [key, value] of Object.entries(all)) url.searchParams.set(key, value);
    return url.href;
  }

  /** The caller has checked `state`. `iss` is not needed, since each connection has its own `redirectUri`. */
  exchange(answer: URLSearchParams, redirectUri: string, verifier: string): Promise<Grant> {
    return this.#grant(answer.get('code') ?? '', async () => {
      const given = new URLSearchParams([...answer].filter(([name]) => name !== 'iss'));
      const checked = oauth.validateAuthResponse(this.#server, this.#client, given, oauth.skipStateCheck);
      const options = this.#options(this.#resource);
      const response = await oauth.authorizationCodeGrantRequest(
        this.#server,
        this.#client,
        this.#auth,
        checked,
        redirectUri,
        verifier,
        options,
      );
      return await oauth.processAuthorizationCodeResponse(this.#server, this.#client, response);
    });
  }

  /** If the service gives no new refresh token, the old one stays valid. */
  async refresh(token: string): Promise<Grant> {
    const grant = await this.#grant(token, async () => {
      const scope = this.#preset.repeatsScopeOnRefresh && { scope: this.#scopes.join(' ') };
      const options = this.#options({ ...this.#resource, ...scope });
      const response = await oauth.refreshTokenGrantRequest(
        this.#server,
        this.#client,
        this.#auth,
        token,
        options,
      );
      return await oauth.processRefreshTokenResponse(this.#server, this.#client, response);
    });
    return { ...grant, refresh: grant.refresh ?? token };
  }

  get #scopes(): string[] {
    return [...new Set([...this.settings.scopes, ...(this.#preset.scopes ?? [])])];
  }

  get #resource(): Record<string, string> {
    const { resource } = this.settings;
    return resource ? { resource } : {};
  }

  #options(additionalParameters: Record<string, string>): oauth.TokenEndpointRequestOptions {
    return {
      additionalParameters,
      // Settings allow plain HTTP only on loopback.
      [oauth.allowInsecureRequests]: true,
      [oauth.customFetch]: async (url, { method, headers, body }) => {
        const json = this.#preset.takesJson && {
          headers: { ...headers, 'content-type': 'application/json' },
          body: JSON.stringify(Object.fromEntries(body)),
        };
        return await standardReply(await this.fetch(url, { method, headers, body, ...json }));
      },
    };
  }

  async #grant(sent: string, request: () => Promise<oauth.TokenEndpointResponse>): Promise<Grant> {
    const { host } = new URL(this.settings.token_url);
    const { access_token, refresh_token, expires_in } = await request().catch((thrown: unknown) => {
      const shown = (text: string) => new Scrubber([sent, this.secret ?? '']).text(text, 300);
      if (thrown instanceof oauth.ResponseBodyError || thrown instanceof oauth.AuthorizationResponseError) {
        const said = [thrown.error, thrown.error_description].filter(Boolean).join(': ');
        throw new OAuthFailure(`${host} refused (${shown(said)}).`, ENDED.test(thrown.error));
      }
      const { cause, code, syscall, message } = thrown as NodeJS.ErrnoException;
      const why = cause instanceof Response ? `status ${cause.status}` : syscall ? code : shown(message);
      throw new OAuthFailure(`${host} gave no token (${why}).`);
    });
    if (/\p{Cc}/u.test(access_token))
      throw new OAuthFailure(`${host} gave a token that no header can carry.`);
    return { access: access_token, refresh: refresh_token, lifetimeMs: expires_in && expires_in * 1000 };
  }
}
