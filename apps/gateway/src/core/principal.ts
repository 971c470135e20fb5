import { type Caller, type Door, holdsScope, type Person, type Role } from '@berth/contracts';

/** What a principal may do in one tenant. */
export interface TenantAccess {
  slug: string;
  /** Null for a token, which manages no members whoever made it. */
  role: Role | null;
  scopes: string[];
  suspended: boolean;
}

/** Whom a token or a cookie stands for. A null project or server means that it is not limited to one. */
export interface Principal {
  kind: 'operator' | 'token' | 'person';
  id: string;
  name: string;
  /** How the audit log names it. */
  actor: string;
  /** The operator's token, or a person who is an operator. */
  isOperator: boolean;
  /** By the tenant's id. */
  tenants: ReadonlyMap<string, TenantAccess>;
  projectId: string | null;
  server: { id: string; slug: string } | null;
  expiresAt: Date | null;
  /** What the tokens that it makes depend on: other tokens, and a member. */
  tokenAncestry: { lineage: string[]; personId: string | null };
  /** Set for a person who has signed in, and never for a token. */
  login?: { id: string; kind: 'browser' | 'cli'; person: Person; homeTenantId: string | null };
  /** The subjects of the changes that may end or alter it. */
  dependsOn: string[];
}

/** Where a request came from. */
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

export const scopesIn = ({ isOperator, tenants }: Principal, tenantId: string | undefined): string[] =>
  isOperator ? EVERYTHING : (tenants.get(tenantId ?? '')?.scopes ?? []);

/** As a tenant's code sees it. */
export function callerOf(principal: Principal, tenantId: string | undefined): Caller {
  const { id, kind, name, login } = principal;
  const scopes = scopesIn(principal, tenantId);
  return login
    ? { id, kind, name: login.person.name, email: login.person.email, scopes }
    : { id, kind, name, scopes };
}

export const reachesTenant = ({ isOperator, tenants }: Principal, id: string) =>
  isOperator || tenants.has(id);

export const reachesProject = (principal: Principal, project: { id: string; tenantId: string }) =>
  reachesTenant(principal, project.tenantId) && (principal.projectId ?? project.id) === project.id;

/** A query's condition on a tenant's id. */
export const reachedTenants = ({ isOperator, tenants }: Principal) =>
  isOperator ? undefined : { in: [...tenants.keys()] };

export const isSignedIn = (actor: Actor | undefined): actor is SignedIn => actor?.login !== undefined;

/** Agents can also call the REST API, so the entry point does not show whether this is one. What an agent never holds is `secrets:write`. */
export const isAgent = (by: Principal, { tenantId }: { tenantId: string }) =>
  !holdsScope(scopesIn(by, tenantId), 'secrets:write');

/** An issuer holds no space, so no two pairs give the same text. */
export const externalIdentity = (issuer: string, id: string) => `${id} ${issuer}`;
