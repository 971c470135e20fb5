import { type Caller, type Door, holdsScope, type Person, type Policy, type Role } from '@berth/contracts';
import type { Prisma } from '@berth/db';

export interface Rights {
  /** The scopes in every project of the tenant. */
  scopes: string[];
  /** For each project in which they have a project role: all their scopes there. */
  projects: ReadonlyMap<string, string[]>;
  /** A guest can access only the projects in `projects`. */
  isGuest: boolean;
  groups: string[];
}

/** What a principal may do in one tenant. */
export interface TenantAccess extends Rights {
  slug: string;
  /** Null for a token. A token cannot manage members, whoever created it. */
  role: Role | null;
  suspended: boolean;
}

/** A project, or without an id its whole tenant. */
export interface Where {
  tenantId: string | undefined;
  id?: string;
}

/** An authenticated operator, token or person. A null project or server means no such limit. */
export interface Principal {
  kind: 'operator' | 'token' | 'person';
  id: string;
  name: string;
  /** The principal's id in the audit log. */
  actor: string;
  /** The operator's token, or a person who is an operator. */
  isOperator: boolean;
  /** By the tenant's id. */
  tenants: ReadonlyMap<string, TenantAccess>;
  projectId: string | null;
  server: { id: string; slug: string } | null;
  expiresAt: Date | null;
  /** The tokens and the person that a token created by this principal would depend on. */
  tokenAncestry: { lineage: string[]; personId: string | null };
  /** Set for a person who has signed in, and never for a token. */
  login?: { id: string; kind: 'browser' | 'cli'; person: Person; homeTenantId: string | null };
  /** The subjects whose announced changes may revoke or alter this principal. */
  dependsOn: string[];
}

export interface Origin {
  address: string;
  door: Door;
  traceId: string;
}

/** Who did something, as the audit log needs it. */
export interface Author {
  actor: string;
  name: string;
  origin: Origin;
}

export type Actor = Principal & Author;
export type SignedIn = Actor & Required<Pick<Principal, 'login'>>;

const EVERYTHING = ['manage', 'secrets:write'];

export const OPERATOR: Principal = {
  kind: 'operator',
  id: 'operator',
  name: 'operator',
  actor: 'operator',
  isOperator: true,
  tenants: new Map(),
  projectId: null,
  server: null,
  expiresAt: null,
  tokenAncestry: { lineage: [], personId: null },
  dependsOn: [],
};

export const stranger = (origin: Origin): Author => ({ actor: 'stranger', name: 'stranger', origin });

export const asAuthor = (person: { id: string; email: string }, origin: Origin): Author => ({
  actor: `person:${person.id}`,
  name: person.email,
  origin,
});

export const inAllProjects = (scopes: string[]): Rights => ({
  scopes,
  projects: new Map(),
  isGuest: false,
  groups: [],
});

export const scopesAt = ({ scopes, projects }: Rights, projectId: string | null | undefined) =>
  projects.get(projectId ?? '') ?? scopes;

export const holdsAnywhere = ({ scopes, projects }: Rights, scope: string) =>
  [scopes, ...projects.values()].some((held) => holdsScope(held, scope));

export const mayEnterProject = ({ isGuest, projects }: Rights, projectId: string | null) =>
  !isGuest || projects.has(projectId ?? '');

export function scopesIn({ isOperator, tenants }: Principal, { tenantId, id }: Where): string[] {
  if (isOperator) return EVERYTHING;
  const access = tenants.get(tenantId ?? '');
  return access ? scopesAt(access, id) : [];
}

export const inGroups = (caller: Caller, groups: string[] = []): Caller =>
  groups.length > 0 ? { ...caller, groups } : caller;

/** The principal as a tenant's code sees it. */
export function callerOf(principal: Principal, where: Where): Caller {
  const { id, kind, name, login, tenants } = principal;
  const scopes = scopesIn(principal, where);
  return inGroups(
    login
      ? { id, kind, name: login.person.name, email: login.person.email, scopes }
      : { id, kind, name, scopes },
    tenants.get(where.tenantId ?? '')?.groups,
  );
}

export const isAllowed = (
  { allow }: Pick<Policy, 'allow'>,
  { kind, id, identity, groups }: Caller,
): boolean =>
  !allow ||
  (kind === 'token' ? allow.tokens : allow.people)?.includes(identity ?? id) === true ||
  groups?.some((group) => allow.groups?.includes(group)) === true;

export const reachesTenant = ({ isOperator, tenants }: Principal, id: string) =>
  isOperator || tenants.has(id);

export function reachesProject(
  principal: Principal,
  { id, tenantId }: { id: string; tenantId: string },
): boolean {
  const access = principal.tenants.get(tenantId);
  return (
    (principal.projectId ?? id) === id &&
    (principal.isOperator || (access !== undefined && mayEnterProject(access, id)))
  );
}

/** A query's condition on a project: that the principal reaches it, and holds the scope there if one is given. */
export function reachedProjects(
  { isOperator, tenants, projectId }: Principal,
  scope?: string,
): Prisma.ProjectWhereInput {
  // Neither branch returns `{}`, because Prisma drops an empty condition from a list of conditions.
  if (isOperator) return { id: { not: '' } };
  const suffices = (held: string[]) => scope === undefined || holdsScope(held, scope);
  const OR = Array.from(tenants, ([tenantId, { isGuest, scopes, projects }]) =>
    !isGuest && suffices(scopes)
      ? { tenantId }
      : { tenantId, id: { in: [...projects].filter(([, held]) => suffices(held)).map(([id]) => id) } },
  );
  return OR.length > 0 ? { OR, id: projectId ?? undefined } : { id: { in: [] } };
}

export const reachedTenants = ({ isOperator, tenants }: Principal) =>
  isOperator ? undefined : { in: [...tenants.keys()] };

export const isSignedIn = (actor: Actor | undefined): actor is SignedIn => actor?.login !== undefined;

/** Agents can also call the REST API, so the entry point does not show whether this is one. What an agent never holds is `secrets:write`. */
export const isAgent = (by: Principal, where: Where) => !holdsScope(scopesIn(by, where), 'secrets:write');

/** An issuer contains no space, so different pairs never give the same text. */
export const externalIdentity = (issuer: string, id: string) => `${id} ${issuer}`;
