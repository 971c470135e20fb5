import { MANAGEMENT_ROUTE } from './management-identity.ts';

export const RESOURCE_METADATA = '/.well-known/oauth-protected-resource';

export const DISCOVERY = ['/.well-known/oauth-authorization-server', '/.well-known/openid-configuration'];

/** The keys are oidc-provider's names for the endpoints. */
export const ENDPOINTS = {
  authorization: '/oauth/authorize',
  token: '/oauth/token',
  revocation: '/oauth/revoke',
  registration: '/oauth/register',
  jwks: '/oauth/jwks',
};

export const CONSENT_PAGE = '/console/consent/';
export const CONSENT_API = '/v1/consents/';

/** The path of a request that named no resource, or only our origin. No token is ever bound to it. */
export const UNNAMED = '';
export const MANAGEMENT_PATH = `/${MANAGEMENT_ROUTE}`;

/** A tenant's one URL has the tenant's slug as its route. */
export const isTeamRoute = (route: string) => !route.includes('/');

export const TEAM_PATH = /^\/mcp\/([a-z0-9-]{1,32})$/;

export const serverPath = (route: string) =>
  route === MANAGEMENT_ROUTE ? MANAGEMENT_PATH : `/mcp/${route.split('/').map(encodeURIComponent).join('/')}`;

export const dataPath = (projectId: string) => `/data/${projectId}`;

export const DATA_PATH = /^\/data\/([a-z0-9]{1,16})$/;
export const dataProjectAt = (path: string) => DATA_PATH.exec(path)?.[1];
