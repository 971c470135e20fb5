import { errors, type KoaContextWithOIDC } from 'oidc-provider';
import { loadToken } from '../../../accounts/access/credentials.ts';
import { audit } from '../../../core/audit-log.ts';
import { UNNAMED } from '../../../core/paths.ts';
import { suspended } from '../../../core/permission-checks.ts';
import { presentClient } from '../grants.service.ts';
import { divideScopes } from '../resources.ts';
import { notOurResource } from './parameters.ts';
import type { Services } from './services.ts';

/** Trades a Berth token, which oidc-provider has checked as the client's secret, for an access token to one resource. */
export async function grantClientCredentials(ctx: KoaContextWithOIDC, services: Services): Promise<void> {
  const { prisma, resources, grants, origins } = services;
  const { client, provider } = ctx.oidc;
  const { resource: indicator, scope } = ctx.oidc.params as Partial<Record<'resource' | 'scope', string>>;
  const token = await loadToken(prisma, client?.clientSecret ?? '');
  const lifeMs = (token?.expiresAt?.getTime() ?? Infinity) - Date.now();
  if (!client || !token || lifeMs <= 0)
    throw new errors.InvalidClientAuth('the token has expired or been revoked');

  const path = indicator === undefined ? UNNAMED : resources.pathOf(indicator);
  if (path === undefined) throw notOurResource(resources);
  const [resource, another] = await resources.candidates(path, token);
  if (!resource) throw new errors.InvalidTarget('there is no such server, or this token is not for it');
  if (another)
    throw new errors.InvalidTarget("this token reaches several servers: give one's URL as resource");
  if (resource.suspended) throw new errors.UnauthorizedClient(suspended().message);
  if (resource.obstacle) throw new errors.InvalidTarget(resource.obstacle);
  const asked = scope?.split(' ') ?? resource.grantable;
  const { scopes, lacking } = divideScopes(resource, asked);
  if (lacking.length > 0)
    throw new errors.InvalidScope(
      `the server needs scopes that this token lacks: ${lacking.join(', ')}`,
      lacking.join(' '),
    );

  const parties = { holder: { tokenId: token.id }, client: presentClient(token.id, token.name), resource };
  const earlier = await grants.scopesSoFar(parties);
  const all = [...new Set([...earlier, ...scopes])];
  const grantId = await prisma.$transaction(async (tx) => {
    const id = await grants.open(tx, parties, all);
    if (all.length > earlier.length) {
      await audit(tx, { ...token, origin: origins.of(ctx.req, 'mcp') }, resource.place, {
        action: 'grant.create',
        target: resource.target,
        details: { grant_id: id, scopes: all },
      });
    }
    return id;
  });

  const expiresIn = Math.ceil(Math.min(lifeMs, services.settings.limits.access_token_ms) / 1000);
  const fields = {
    client,
    grantId,
    accountId: token.id,
    gty: 'client_credentials',
    scope: scopes.join(' '),
    expiresIn,
  };
  const access_token = await new provider.AccessToken(fields).save();
  ctx.body = { access_token, token_type: 'Bearer', expires_in: expiresIn, scope: fields.scope };
}
