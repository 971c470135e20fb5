import {
  type BeginProviderSignIn,
  BerthError,
  conflict,
  invalid,
  Label,
  notFound,
  unauthenticated,
} from '@berth/contracts';
import { type PrismaClient, Sealer } from '@berth/db';
import { Inject, Injectable } from '@nestjs/common';
import { PRISMA } from '../../core/dependencies.ts';
import * as oidc from 'openid-client';
import { type Actor, isSignedIn } from '../../core/principal.ts';
import { Invitations } from '../members/invitations.service.ts';
import { explainFailure } from '../../core/outbound.ts';
import { type Profile, profileOf } from './claims.ts';
import { Providers, type StoredProvider } from './providers.service.ts';

export const FLOW_MS = 900_000;
const PURPOSE = 'provider sign-in';

/** What the browser keeps, sealed in a cookie, while it is at the provider. */
export interface Flow extends BeginProviderSignIn {
  providerId: string;
  issuer: string;
  state: string;
  nonce: string;
  verifier: string;
  /** The login that began it, whose person the identity is to be added to. */
  loginId?: string;
}

export interface ProviderAnswer extends Profile {
  provider: StoredProvider;
  subject: string;
}

/**
 * The OpenID Connect exchange. It redirects with PKCE, state and nonce, and reads who the person is from the
 * answer.
 */
@Injectable()
export class ProviderFlow {
  constructor(
    @Inject(PRISMA) private readonly prisma: PrismaClient,
    private readonly providers: Providers,
    private readonly invitations: Invitations,
    private readonly sealer: Sealer,
  ) {}

  async begin(by: Actor | undefined, request: BeginProviderSignIn) {
    if (request.link && !isSignedIn(by))
      throw unauthenticated('Your login has ended. Sign in again, and then link the provider.');
    const tenant = request.invitation
      ? (await this.invitations.find(request.invitation)).tenant.slug
      : request.tenant;
    const provider = await this.providers.forTenant(tenant);
    if (!provider) throw notFound('No provider has been set up. Sign in with a password.');
    const configuration = await this.providers.discover(provider);
    const flow: Flow = {
      ...request,
      tenant,
      providerId: provider.id,
      issuer: provider.issuer,
      state: oidc.randomState(),
      nonce: oidc.randomNonce(),
      verifier: oidc.randomPKCECodeVerifier(),
      loginId: isSignedIn(by) ? by.login.id : undefined,
    };
    const url = oidc.buildAuthorizationUrl(configuration, {
      redirect_uri: this.providers.redirectUri,
      scope: [...new Set(['openid', 'email', 'profile', ...provider.scopes])].join(' '),
      state: flow.state,
      nonce: flow.nonce,
      code_challenge: await oidc.calculatePKCECodeChallenge(flow.verifier),
      code_challenge_method: 'S256',
    });
    return { url: url.href, cookie: await this.sealer.seal(PURPOSE, JSON.stringify(flow), FLOW_MS) };
  }

  async resume(cookie: string | undefined): Promise<Flow> {
    const text = cookie && (await this.sealer.unseal(PURPOSE, cookie));
    if (text) return JSON.parse(text) as Flow;
    throw invalid('This sign-in took too long, or began in another browser. Try again.');
  }

  async finish(flow: Flow, query: string): Promise<ProviderAnswer> {
    const provider = await this.prisma.provider.findUnique({
      where: { id: flow.providerId, issuer: flow.issuer },
    });
    if (!provider) throw conflict('The provider has been changed meanwhile. Try again.');
    const configuration = await this.providers.discover(provider);
    try {
      const tokens = await oidc.authorizationCodeGrant(
        configuration,
        new URL(this.providers.redirectUri + query),
        {
          pkceCodeVerifier: flow.verifier,
          expectedState: flow.state,
          expectedNonce: flow.nonce,
        },
      );
      const claims = tokens.claims();
      const subject = claims?.sub ?? '';
      if (Label.safeParse(subject).data !== subject) throw new Error('its subject is not plain text');
      // Some providers put the profile in the ID token, and some only here.
      const isWhole = claims?.email !== undefined && provider.groupsClaim in claims;
      const more =
        !isWhole && configuration.serverMetadata().userinfo_endpoint
          ? await oidc.fetchUserInfo(configuration, tokens.access_token, subject)
          : {};
      return { provider, subject, ...profileOf({ ...more, ...claims }, provider) };
    } catch (error) {
      const isRefusal =
        error instanceof oidc.AuthorizationResponseError || error instanceof oidc.ResponseBodyError;
      const cause = isRefusal ? `it answered "${error.error.slice(0, 100)}".` : explainFailure(error);
      throw new BerthError('provider_failed', `${provider.name} did not sign you in: ${cause}`);
    }
  }
}
