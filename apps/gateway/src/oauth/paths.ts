export const RESOURCE_METADATA = '/.well-known/oauth-protected-resource';

export const DISCOVERY = ['/.well-known/oauth-authorization-server', '/.well-known/openid-configuration'];

/** By oidc-provider's names for them. */
export const ENDPOINTS = {
  authorization: '/oauth/authorize',
  token: '/oauth/token',
  revocation: '/oauth/revoke',
  registration: '/oauth/register',
  jwks: '/oauth/jwks',
};

export const CONSENT_PAGE = '/console/consent/';
export const CONSENT_API = '/v1/consents/';
