export const OWN_SCOPES = new Map([
  ['mcp', 'Call tools, and read resources and prompts'],
  ['read', 'See configuration and traces'],
  ['manage', 'Deploy, change and delete servers, and make tokens'],
  ['secrets:write', 'Set and delete secrets'],
]);

/** Undefined for one of a tenant's own scopes. */
export const meaningOf = (scope: string) =>
  scope === 'offline_access' ? 'Stay connected until you revoke it' : OWN_SCOPES.get(scope);
