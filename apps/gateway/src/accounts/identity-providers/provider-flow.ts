import {
  type BeginProviderSignIn,
  BerthError,
  conflict,
  invalid,
  Label,
  notFound,
  unauthenticated,
} from '@berth/contracts';
import { PrismaClient, Sealer } from '@berth/db';
import { Injectable } from '@nestjs/common';
import { type Actor, isSignedIn } from '../../core/principal.ts';
import { Invitations } from '../members/invitations.service.ts';
import { explainFailure } from '../../core/outbound.ts';
import { subjectOf } from '../../core/provider-metadata.ts';
import { hasAllClaims, type Profile, profileOf, describesPerson, withUserInfo } from './claims.ts';
import { type FlowChecks, newChecks, refusalIn, UserInfoRefusal } from './provider-client.ts';
import { Providers, type StoredProvider } from './providers.service.ts';

export const FLOW_MS = 900_000;
const PURPOSE = 'provider sign-in';

/** What the browser keeps, sealed in a cookie, while it is at the provider. */
export interface Flow extends BeginProviderSignIn, FlowChecks {
  providerId: string;
  issuer: string;
  /** The login that began the flow. The identity is linked to that login's person. */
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
    private readonly prisma: PrismaClient,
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
    const client = await this.providers.connect(provider);
    const flow: Flow = {
      ...request,
      tenant,
      providerId: provider.id,
      issuer: provider.issuer,
      ...newChecks(),
      loginId: isSignedIn(by) ? by.login.id : undefined,
    };
    const scopes = new Set(['openid', 'email', 'profile', ...provider.scopes]);
    const url = await client.authorizationUrl([...scopes], flow);
    return { url, cookie: await this.sealer.seal(PURPOSE, JSON.stringify(flow), FLOW_MS) };
  }

  async resume(cookie: string | undefined): Promise<Flow> {
    const text = cookie && (await this.sealer.unseal(PURPOSE, cookie));
    if (text) return JSON.parse(text) as Flow;
    throw invalid('This sign-in took too long, or began in another browser. Try again.');
  }

  /** `gap` explains why claims may be missing. It is added to the error if the person is then refused. */
  async finish(flow: Flow, query: string): Promise<{ answer: ProviderAnswer; gap?: string }> {
    const provider = await this.prisma.provider.findUnique({
      where: { id: flow.providerId, issuer: flow.issuer },
    });
    if (!provider) throw conflict('The provider has been changed meanwhile. Try again.');
    const client = await this.providers.connect(provider);
    try {
      const { claims, accessToken } = await client.redeem(new URLSearchParams(query), flow);
      const subject = subjectOf(provider.issuer, claims);
      if (Label.safeParse(subject).data !== subject) throw new Error('its subject is not plain text');
      let gap: string | undefined;
      // Some providers put the profile in the ID token, and some only in the userinfo response.
      const more = hasAllClaims(claims, provider)
        ? {}
        : await client.userInfo(accessToken, claims.sub).catch((error: unknown) => {
            const cause = `userinfo endpoint failed: ${explainFailure(error)}`;
            // ADFS, and Entra with an API's scope, always refuse userinfo. A temporary failure is worth
            // another sign-in.
            const isLasting = error instanceof UserInfoRefusal && error.status < 500 && error.status !== 429;
            if (!isLasting && !describesPerson(claims, provider))
              throw new Error(`its ${cause.slice(0, -1)}`);
            gap = `Only the ID token was read, since the provider's ${cause}`;
            return {};
          });
      return {
        answer: { provider, subject, ...profileOf(withUserInfo(claims, more, provider), provider) },
        gap,
      };
    } catch (error) {
      const refusal = refusalIn(error);
      const cause = refusal ? `it answered "${refusal}".` : explainFailure(error);
      throw new BerthError('provider_failed', `${provider.name} did not sign you in: ${cause}`);
    }
  }
}
