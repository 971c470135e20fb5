import { BerthError, type Caller, holdsScope, unauthenticated } from '@berth/contracts';
import { isAllowed } from '../core/principal.ts';
import type { LiveServer } from './live-server.ts';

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

/** Undefined if the server's policy lets the caller in. */
export function policyRefusal(
  { slug, policy }: LiveServer,
  caller: Caller,
  isPassedOn = false,
): BerthError | undefined {
  if (policy.direct === false && !isPassedOn)
    return new BerthError('denied_by_policy', `"${slug}" can be used only through a composed server.`);
  if (isAllowed(policy, caller)) return undefined;
  if (caller.kind === 'anonymous')
    return unauthenticated(`"${slug}" is open only to some. Sign in, or send a token.`);
  const whom = caller.kind === 'token' ? `this token (${caller.id})` : 'you';
  return new BerthError(
    'denied_by_policy',
    `The policy of "${slug}" does not let ${whom} use it. One of its project's developers can change that.`,
  );
}

/** For streams, which do not pass through the pipeline. */
export function requireAccess(caller: Caller, server: LiveServer): void {
  const refusal = policyRefusal(server, caller);
  if (refusal) throw refusal;
  requireScopes(caller, server);
}

export const usableMembers = ({ members = [] }: LiveServer, caller: Caller): LiveServer[] =>
  members
    .map(({ server }) => server)
    .filter((member) => isAllowed(member.policy, caller) && hasScopes(caller, member));

/** Whether the caller can use the server at its own URL. For a composed server, at least one member must admit them. */
export const canUse = (server: LiveServer, caller: Caller): boolean =>
  !policyRefusal(server, caller) &&
  hasScopes(caller, server) &&
  (!server.members?.length || usableMembers(server, caller).length > 0);
