import { z } from 'zod';

export const OWN_SCOPES = ['mcp', 'read', 'manage', 'secrets:write'] as const;

const RESERVED = /^(secrets|berth):/i;
const isOwn = (scope: string) => OWN_SCOPES.some((own) => own === scope);

/** Scopes travel in `WWW-Authenticate`, so they hold nothing that needs quoting. */
export const Scope = z
  .string()
  .regex(/^[\w][\w.:/-]{0,63}$/, 'a scope is up to 64 letters, digits and . : / - _')
  .refine(
    (scope) => isOwn(scope) || !(RESERVED.test(scope) || isOwn(scope.toLowerCase())),
    `Berth's own scopes are ${OWN_SCOPES.join(', ')}; other spellings of them, and the prefixes secrets: and berth:, are reserved`,
  );

export const TenantScope = Scope.refine(
  (scope) => !isOwn(scope),
  "must be one of the tenant's own scopes; Berth's come with the role",
);

/** `manage` holds every scope, a tenant's own included, except `secrets:write`. */
export function holdsScope(held: readonly string[], scope: string): boolean {
  return held.includes(scope) || (scope !== 'secrets:write' && held.includes('manage'));
}

/** What both sides hold. */
export function commonScopes(own: readonly string[], bound: readonly string[]): string[] {
  const kept = own.filter((scope) => holdsScope(bound, scope));
  return [...kept, ...bound.filter((scope) => holdsScope(own, scope) && !holdsScope(kept, scope))];
}
