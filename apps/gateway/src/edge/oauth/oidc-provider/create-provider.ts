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

/** Drops the unused session cookie, and moves the consent cookie's path from the page to the API that reads it. */
const fitCookies = (lines: string[], publicPath: string) =>
  lines
    .filter((line) => !line.startsWith(COOKIES.session))
    .map((line) =>
      line.replace(`path=${publicPath}${CONSENT_PAGE}`, () => `path=${publicPath}${CONSENT_API}`),
    );

export function createProvider(services: Services): Provider {
  const { settings, resources } = services;
  const publicPath = publicPathOf(settings);

  /** oidc-provider registers its built-in grant types through this method too, the only hook for changing their parameters. */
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
  // Hashes are compared, so the timing reveals nothing about the secret.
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
    // Clients that do not read the resource metadata request these scopes.
    if (DISCOVERY.includes(ctx.path) && ctx.status === 200)
      Object.assign(ctx.body as object, { scopes_supported: ['mcp'] });
  });
  watchFailures(provider, services);
  return provider;
}
