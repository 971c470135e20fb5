export { CallerStatements } from './caller-statements.ts';
export { type CredentialKey, Credentials, statusOf } from './credentials.ts';
export { ConnectionLinks, type MissingAccount } from './links.ts';
export { type Fetch, type Grant, OAuthClient, OAuthFailure } from './oauth-client.ts';
export { PRESETS } from './presets.ts';
export { storedGrant } from './stored-grant.ts';
