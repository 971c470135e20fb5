import {
  type Client,
  type KoaContextWithOIDC,
  Provider,
  type TokenEndpointGrantContext,
} from 'oidc-provider';
import { ACCESS_TOKEN_PREFIX } from '../../../accounts/access/grant-access.ts';
import { CONSENT_API, CONSENT_PAGE, DISCOVERY, ENDPOINTS } from '../../../core/paths.ts';
import { publicPathOf } from '../../../core/public-path.ts';
import { hashToken, TOKEN_LENGTH } from '../../../core/token-text.ts';
import { grantClientCredentials } from './client-credentials.ts';
import { configuration, COOKIES } from './configuration.ts';
import { watchFailures } from './failures.ts';
import { tidyAuthorization, tidyTokenRequest } from './parameters.ts';
import type { Services } from './services.ts';

type Names = Parameters<Provider['registerGrantType']>[2];

const REFRESH_TOKEN_PREFIX = 'berth_renew_';

/** Shaped like every Berth token, so that redaction and secret scanners know them. 222 bits stay random. */
function prefixTokens(model: object, prefix: string): void {
  const prototype = model as { generateTokenId: (this: unknown) => string };
  const { generateTokenId } = prototype;
  prototype.generateTokenId = function () {
    return (prefix + generateTokenId.call(this)).slice(0, TOKEN_LENGTH);
  };
}

/** The session's cookie would name nothing. The consent's is read by the API, and not by the page. */
const fitCookies = (lines: string[], publicPath: string) =>
  lines
    .filter((line) => !line.startsWith(COOKIES.session))
    .map((line) =>
      line.replace(`path=${publicPath}${CONSENT_PAGE}`, () => `path=${publicPath}${CONSENT_API}`),
    );

export function createProvider(services: Services): Provider {
  const { settings, resources } = services;
  const publicPath = publicPathOf(settings);

  /** Its own grant types are registered this way too, which is the one place to see their parameters first. */
  class NormalizingProvider extends Provider {
    override registerGrantType<Params extends object>(
      name: string,
      handler: (ctx: TokenEndpointGrantContext<Params>) => void | Promise<void>,
      ...rest: [parameters?: Names, repeatable?: Names]
    ): void {
      const tidied: typeof handler = (ctx) => {
        tidyTokenRequest(ctx.oidc.params, resources);
        return handler(ctx);
      };
      super.registerGrantType(name, tidied, ...rest);
    }
  }

  const provider = new NormalizingProvider(settings.publicUrl, configuration(services));
  provider.proxy = true;
  provider.registerGrantType(
    'client_credentials',
    (ctx: KoaContextWithOIDC) => grantClientCredentials(ctx, services),
    ['scope', 'resource'],
    'resource',
  );
  prefixTokens(provider.AccessToken.prototype, ACCESS_TOKEN_PREFIX);
  prefixTokens(provider.RefreshToken.prototype, REFRESH_TOKEN_PREFIX);
  // Hashes are compared, so the time that it takes says nothing of the secret.
  provider.Client.prototype.compareClientSecret = function (this: Client, secret: string) {
    return hashToken(secret) === this.clientSecret;
  };

  provider.use(async (ctx, next) => {
    // oidc-provider builds its URLs and its cookies' paths on this.
    Object.assign(ctx, { mountPath: publicPath });
    if (ctx.path.replace(/\/$/, '') === ENDPOINTS.authorization)
      ctx.query = tidyAuthorization(ctx.query, resources);
    await next();
    const cookies = ctx.res.getHeader('set-cookie');
    if (Array.isArray(cookies)) ctx.set('set-cookie', fitCookies(cookies, publicPath));
    // Clients that read no resource metadata ask for these.
    if (DISCOVERY.includes(ctx.path) && ctx.status === 200)
      Object.assign(ctx.body as object, { scopes_supported: ['mcp'] });
  });
  watchFailures(provider, services);
  return provider;
}
