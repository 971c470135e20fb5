import { BerthError, forbidden, holdsScope, type Permission } from '@berth/contracts';
import { type Principal, scopesIn, type Where } from './principal.ts';

/** Routes that libraries add, for the console's files and the API reference. They hold nobody's data. */
const PUBLIC_PAGES = /^\/(|openapi\.json|(console|docs)(\/.*)?)$/;
const IN_A_TENANT: Permission[] = ['read', 'manage', 'secrets:write', 'owner'];

/** Throws for a route whose permission is missing or does not fit its parameters. Called for every route at start-up. */
export function permissionOf(url: string, declared: Permission | undefined): Permission {
  if (!declared && PUBLIC_PAGES.test(url)) return 'self';
  if (!declared) throw new Error(`The route ${url} declares no permission.`);
  const namesOwner = /\/:[tp]id(\/|$)/.test(url);
  if (IN_A_TENANT.includes(declared) && !namesOwner)
    throw new Error(`The route ${url} needs "${declared}" in a tenant, but has neither :tid nor :pid.`);
  if (namesOwner && ['self', 'probe', 'public'].includes(declared))
    throw new Error(`The route ${url} names a tenant's object, so it cannot be "${declared}".`);
  return declared;
}

export const suspended = () =>
  new BerthError('tenant_suspended', 'This tenant is suspended. Its operator can lift that.');

export const lacksScope = (detail: string, scopes?: string[]) =>
  new BerthError('insufficient_scope', detail, { scopes });

/** `where` is the project or the tenant that the route names. The principal's access to it must have been checked. */
export function requirePermission(
  principal: Principal,
  permission: Permission,
  where: Where = { tenantId: undefined },
): void {
  if (permission === 'person') {
    if (principal.login) return;
    throw forbidden('This needs a person who is signed in, not a token. Run `berth login`.');
  }
  if (principal.isOperator) return;
  const access = principal.tenants.get(where.tenantId ?? '');
  // A token of a suspended tenant is refused everywhere. A person can still use their other tenants.
  const concerned = access ?? (principal.login ? undefined : principal.tenants.values().next().value);
  if (concerned?.suspended) throw suspended();
  if (permission === 'token') return;
  if (permission === 'operator') {
    throw lacksScope("This needs an operator, or the operator's token (BERTH_ADMIN_TOKEN).");
  }
  if (principal.server) {
    throw lacksScope(`This token is only for calling "${principal.server.slug}".`);
  }
  if (permission === 'owner') {
    if (access?.role === 'owner') return;
    throw forbidden("This needs one of the tenant's owners, signed in. No token will do but the operator's.");
  }
  if (holdsScope(scopesIn(principal, where), permission)) return;
  const detail = access?.role
    ? `This needs the "${permission}" scope, which your role (${access.role}) lacks${access.projects.size > 0 ? (where.id ? ' in this project' : ' in the tenant as a whole') : ''}. An owner can change it.`
    : `This needs a token with the "${permission}" scope.`;
  throw lacksScope(detail, [permission]);
}

export function requireWholeTenant({ projectId }: Principal): void {
  if (projectId)
    throw forbidden('This token is limited to one project. Use one of the whole tenant, or `berth login`.');
}
