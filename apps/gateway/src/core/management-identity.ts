/** The management server's id and route. No hosted server can have either. */
export const MANAGEMENT_ID = 'management';
export const MANAGEMENT_ROUTE = 'v1/mcp';

/** The only scopes that its OAuth tokens can hold. They must never include `secrets:write`. */
export const MANAGEMENT_SCOPES = ['read', 'manage'];
