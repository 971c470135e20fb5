import { BerthError, type Caller, holdsScope } from '@berth/contracts';
import type { LiveServer } from '../servers/live-server.ts';

/** Whether the caller holds the scopes that the server needs, and `more`. */
export function hasScopes(
  { scopes }: Caller,
  { settings, manifest }: LiveServer,
  more: string[] = [],
): boolean {
  const isHeld = (scope: string) => holdsScope(scopes, scope);
  return (settings.auth === 'none' || isHeld('mcp')) && manifest.scopes.every(isHeld) && more.every(isHeld);
}

/** The refusal names every scope that is needed, so that a client can ask for them all at once. */
export function requireScopes(caller: Caller, server: LiveServer, more: string[] = []): void {
  if (hasScopes(caller, server, more)) return;
  const scopes = [
    ...new Set([...(server.settings.auth === 'none' ? [] : ['mcp']), ...server.manifest.scopes, ...more]),
  ];
  const missing = scopes.filter((scope) => !holdsScope(caller.scopes, scope));
  throw new BerthError(
    caller.kind === 'anonymous' ? 'unauthenticated' : 'insufficient_scope',
    `This needs a token with these scopes: ${scopes.join(', ')}. Missing: ${missing.join(', ')}.`,
    { scopes },
  );
}
