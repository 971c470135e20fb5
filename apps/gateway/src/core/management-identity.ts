/** The management server's place among the hosted ones, whose ids and routes never look like these. */
export const MANAGEMENT_ID = 'management';
export const MANAGEMENT_ROUTE = 'v1/mcp';

/** All that its OAuth tokens can hold. Above all, not `secrets:write`. */
export const MANAGEMENT_SCOPES = ['read', 'manage'];
