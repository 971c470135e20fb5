import { BerthError } from '@berth/contracts';
import { type Configuration, errors, interactionPolicy, type KoaContextWithOIDC } from 'oidc-provider';
import { CONSENT_PAGE, ENDPOINTS, UNNAMED } from '../../../core/paths.ts';
import { fitMetadata } from './clients.ts';
import { renderError } from './failures.ts';
import { cookieKey, signingKeys } from './keys.ts';
import { notOurResource } from './parameters.ts';
import type { Services } from './services.ts';
import { storage } from './storage.ts';

export const COOKIES = { session: 'berth-unused', interaction: 'berth-consent', resume: 'berth-resume' };

const CODE_SECONDS = 60;
/** Long enough to sign in at a provider, or to accept an invitation first. */
const CONSENT_SECONDS = 3600;
/** A used assertion is stored until it expires. */
const ASSERTION_SECONDS = 86_400;
const LONGEST_CLIENT_ID = 2000;

const OFF = { enabled: false };
const seconds = (ms: number) => Math.ceil(ms / 1000);

function features({ resources, settings }: Services): Configuration['features'] {
  return {
    devInteractions: OFF,
    dPoP: OFF,
    pushedAuthorizationRequests: OFF,
    rpInitiatedLogout: OFF,
    userinfo: OFF,
    registration: { enabled: true, issueRegistrationAccessToken: false },
    revocation: { enabled: true, allowedPolicy: (_ctx, client, token) => token.clientId === client.clientId },
    clientIdMetadataDocument: {
      enabled: settings.clientMetadataDocuments,
      ack: 'draft-03',
      allowFetch: (_ctx, id) => id.length <= LONGEST_CLIENT_ID,
    },
    resourceIndicators: {
      enabled: true,
      useGrantedResource: () => true,
      getResourceServerInfo({ oidc: { params, entities } }, url) {
        if (Array.isArray(params?.resource) || resources.pathOf(url) === undefined)
          throw notOurResource(resources);
        // The consent decides the scopes, so none is ruled out here.
        const scope = entities.Grant?.getResourceScope(url) ?? (params?.scope as string | undefined) ?? '';
        return { scope, accessTokenFormat: 'opaque' };
      },
    },
  };
}

/** Whoever began a request could otherwise send its consent page to someone else, and collect their code. */
async function requireSamePerson(
  ctx: KoaContextWithOIDC,
  { authenticator, cookies }: Services,
): Promise<void> {
  const person = await authenticator
    .byCookie(cookies.read(ctx.req, 'login') ?? '')
    .catch((error: unknown) => {
      if (!(error instanceof BerthError)) throw error;
    });
  if (person?.id !== ctx.oidc.account?.accountId)
    throw new errors.AccessDenied('The person who allowed it is not signed in in this browser.');
}

export function configuration(services: Services): Configuration {
  const { settings, keys, resources, grants, outbound } = services;
  const { limits } = settings;
  const { Prompt, Check } = interactionPolicy;
  const fetch = outbound.forProjects();
  return {
    adapter: storage(services),
    routes: ENDPOINTS,
    features: features(services),
    jwks: signingKeys(keys),
    cookies: { names: COOKIES, keys: [cookieKey(keys)] },
    responseTypes: ['code'],
    pkce: { required: () => true },
    renderError: (ctx, out, thrown) => renderError(ctx, out, thrown, settings),

    clientAuthMethods: ['none', 'client_secret_basic', 'client_secret_post', 'private_key_jwt'],
    clientDefaults: {
      grant_types: ['authorization_code', 'refresh_token'],
      id_token_signed_response_alg: 'EdDSA',
    },
    enabledJWA: { clientAuthSigningAlgValues: ['RS256', 'PS256', 'ES256', 'Ed25519', 'EdDSA'] },
    extraClientMetadata: {
      properties: ['application_type'],
      validator: (_ctx, _key, _value, metadata) => fitMetadata(metadata),
    },
    assertJwtClientAuthClaimsAndHeader(_ctx, { exp }) {
      if (Number(exp) > seconds(Date.now()) + ASSERTION_SECONDS)
        throw new errors.InvalidRequest('client_assertion must expire within a day');
    },
    fetch: (url, options) =>
      fetch(url, { signal: options?.signal, headers: { accept: 'application/json', 'user-agent': 'Berth' } }),
    fetchResponseBodyLimits: { 'client_id metadata document': limits.client_metadata_bytes },

    interactions: {
      policy: [
        new Prompt(
          { name: 'consent' },
          new Check('unasked', 'a person must allow it', ({ oidc }) => !oidc.result?.consent),
        ),
      ],
      async url(_ctx, { uid, params }) {
        const { slug: tenant = '' } = await resources.tenantAt(
          resources.pathOf(String(params.resource)) ?? UNNAMED,
        );
        return `${settings.publicUrl}${CONSENT_PAGE}${uid}${tenant && `?tenant=${tenant}`}`;
      },
    },
    async loadExistingGrant(ctx) {
      await requireSamePerson(ctx, services);
      return ctx.oidc.provider.Grant.find(ctx.oidc.result?.consent?.grantId ?? '');
    },
    async findAccount(_ctx, accountId, token) {
      // SDK 1.x answers a step-up challenge by refreshing, and asks the person only if that fails.
      if (
        token?.kind === 'RefreshToken' &&
        !token.consumed &&
        (await grants.takeStepUp(token.grantId ?? '', token.scopes))
      )
        throw new errors.InvalidGrant('the last call needed more scopes, so authorize again');
      return { accountId, claims: () => ({ sub: accountId }) };
    },

    expiresWithSession: () => false,
    issueRefreshToken: (_ctx, client) => client.grantTypeAllowed('refresh_token'),
    rotateRefreshToken: true,
    ttl: {
      AccessToken: seconds(limits.access_token_ms),
      RefreshToken: seconds(limits.grant_idle_ms),
      Grant: seconds(limits.grant_idle_ms),
      AuthorizationCode: CODE_SECONDS,
      Interaction: CONSENT_SECONDS,
      Session: CONSENT_SECONDS,
    },
  };
}
