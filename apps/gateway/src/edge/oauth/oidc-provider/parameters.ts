import type { ParsedUrlQuery } from 'node:querystring';
import { errors } from 'oidc-provider';
import { UNNAMED } from '../../../core/paths.ts';
import type { Resources } from '../resources.ts';

/** Berth issues no ID tokens. Clients that ask for one out of habit are served as if they had not. */
const OPENID_SCOPES = new Set(['openid', 'offline_access']);
const OPENID_PARAMETERS = ['nonce', 'max_age', 'acr_values', 'claims', 'claims_locales', 'id_token_hint'];

export const notOurResource = (resources: Resources) =>
  new errors.InvalidTarget(
    `resource must be the URL of one server: ${resources.urlOf('/mcp/<tenant>/<project>/<server>')}`,
  );

/** oidc-provider compares resources as text. A URL that is not Berth's is left unchanged, to be refused later. */
function canonicalResource(given: unknown, resources: Resources): string | string[] {
  const urls = [given || resources.urlOf(UNNAMED)].flat().map((indicator) => {
    const path = resources.pathOf(indicator as string);
    return path === undefined ? (indicator as string) : resources.urlOf(path);
  });
  const [first = '', ...more] = new Set(urls);
  return more.length === 0 ? first : urls;
}

function withoutOpenId<T>(scope: T): T | string | undefined {
  if (typeof scope !== 'string') return scope;
  return (
    scope
      .split(' ')
      .filter((name) => name && !OPENID_SCOPES.has(name))
      .join(' ') || undefined
  );
}

export function tidyAuthorization(query: ParsedUrlQuery, resources: Resources): ParsedUrlQuery {
  const tidy: ParsedUrlQuery = {
    ...query,
    resource: canonicalResource(query.resource, resources),
    scope: withoutOpenId(query.scope),
    // The person is asked every time, whatever else the client would like.
    prompt: query.prompt === 'none' ? 'none' : undefined,
  };
  return Object.fromEntries(
    Object.entries(tidy).filter(([name, value]) => value !== undefined && !OPENID_PARAMETERS.includes(name)),
  );
}

/** With no resource, a token is for the one that its grant is for. */
export function tidyTokenRequest(params: Record<string, unknown>, resources: Resources): void {
  const resource = canonicalResource(params.resource, resources);
  if (Array.isArray(resource)) throw notOurResource(resources);
  params.resource = resource === resources.urlOf(UNNAMED) ? undefined : resource;
  params.scope = withoutOpenId(params.scope);
}
