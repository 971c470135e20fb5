import { Changes, CoherentCache } from '@berth/cluster';
import { type Caller, holdsScope, unauthenticated } from '@berth/contracts';
import { PrismaClient } from '@berth/db';
import { Injectable } from '@nestjs/common';
import { subject } from '../../core/access-changes.ts';
import {
  inAllProjects,
  inGroups,
  mayEnterProject,
  scopesAt,
  scopesIn,
  type Rights,
} from '../../core/principal.ts';
import { hashToken, isTokenShaped } from '../../core/token-text.ts';
import { invalidToken } from './authenticator.ts';
import { shouldRecordUse, loadToken } from './credentials.ts';
import { rightsOfPerson, subjectsOfPerson } from './member-rights.ts';
import { dataProjectAt } from '../../core/paths.ts';

export const ACCESS_TOKEN_PREFIX = 'berth_oauth_';

export const isAccessToken = (token: string) => token.startsWith(ACCESS_TOKEN_PREFIX) && isTokenShaped(token);

interface IssuedToken {
  grantId: string;
  scopes: string[];
  expiresAt: number;
}

/** The person or the token in whose name a grant acts, as they are now. */
interface GrantHolder {
  /** `holder.scopes` are all that the holder has at the grant's resource. */
  holder: Caller;
  rights: Rights;
  /** Set if the holder is a token that is limited to one project. */
  projectId: string | null;
  dependsOn: string[];
  /** When the person's or token's access expires. The expiry of an access token closes no stream. */
  expiresAt: number;
}

/** The resource that a grant is bound to. Code that accepts a token must check that it is that resource. */
interface Binding {
  tenantId: string;
  tenant: { slug: string; suspended: boolean };
  serverId: string | null;
  path: string;
}

export interface Access extends GrantHolder, Binding {
  issued: IssuedToken;
  caller: Caller;
}

/** The management server is in no project, so there the scopes from every project count. */
const heldAt = (rights: Rights, projectId: string | undefined) =>
  projectId ? scopesAt(rights, projectId) : [...new Set([rights.scopes, ...rights.projects.values()].flat())];

/** Resolves an OAuth access token to its caller. This runs on every call, so it does not use oidc-provider. */
@Injectable()
export class GrantAccess {
  readonly #tokens: CoherentCache<IssuedToken>;
  readonly #grants: CoherentCache<GrantHolder & Binding>;

  constructor(
    private readonly prisma: PrismaClient,
    changes: Changes,
  ) {
    this.#tokens = new CoherentCache<IssuedToken>(
      changes,
      { max: 100_000, dependsOn: ({ grantId }) => [subject.grant(grantId)] },
      (hash) => this.#loadIssued(hash),
    );
    this.#grants = new CoherentCache<GrantHolder & Binding>(
      changes,
      { max: 100_000, dependsOn: ({ dependsOn }) => dependsOn },
      (id) => this.#loadGrant(id),
    );
  }

  /** `earlier` is the access that opened a request. That request outlives the token's expiry while the grant lasts. */
  async byToken(token: string, earlier?: Access): Promise<Access> {
    let issued = await this.#tokens.get(hashToken(token));
    if (earlier && earlier.issued.expiresAt <= Date.now()) issued = earlier.issued;
    else if (issued && issued.expiresAt <= Date.now())
      throw unauthenticated('The access token has expired. Refresh it.');
    const grant = issued && (await this.#grants.get(issued.grantId));
    if (!issued || !grant || grant.expiresAt <= Date.now()) throw invalidToken();
    const scopes = issued.scopes.filter((scope) => holdsScope(grant.holder.scopes, scope));
    return { ...grant, issued, caller: { ...grant.holder, scopes } };
  }

  async #loadIssued(hash: string): Promise<IssuedToken | undefined> {
    const row = await this.prisma.oauthRecord.findUnique({
      where: { kind_hash: { kind: 'AccessToken', hash } },
    });
    if (!row?.grantId) return undefined;
    const { scope } = JSON.parse(row.payload) as { scope?: string };
    return {
      grantId: row.grantId,
      scopes: scope ? scope.split(' ') : [],
      expiresAt: row.expiresAt.getTime(),
    };
  }

  async #loadGrant(id: string): Promise<(GrantHolder & Binding) | undefined> {
    const grant = await this.prisma.grant.findUnique({
      where: { id },
      include: { tenant: true, token: { select: { hash: true } }, server: { select: { projectId: true } } },
    });
    if (!grant) return undefined;
    const { tenantId, serverId, server, path, personId, token } = grant;
    const found = token
      ? await this.#token(tenantId, token.hash)
      : await this.#person(tenantId, personId ?? '', server?.projectId ?? dataProjectAt(path));
    if (!found) return undefined;
    if (shouldRecordUse(grant))
      await this.prisma.grant.updateMany({ where: { id }, data: { lastUsedAt: new Date() } });
    const dependsOn = [...found.dependsOn, subject.grant(id), subject.tenant(tenantId)];
    if (serverId && server) dependsOn.push(subject.server(serverId), subject.project(server.projectId));
    const tenant = { slug: grant.tenant.slug, suspended: grant.tenant.suspendedAt !== null };
    return { ...found, dependsOn, tenantId, tenant, serverId, path };
  }

  async #person(
    tenantId: string,
    id: string,
    projectId: string | undefined,
  ): Promise<GrantHolder | undefined> {
    const rights = await rightsOfPerson(this.prisma, tenantId, id);
    if (!rights || (projectId && !mayEnterProject(rights, projectId))) return undefined;
    const { name, email } = rights.person;
    const holder = inGroups(
      { id, kind: 'person', name, email, scopes: heldAt(rights, projectId) },
      rights.groups,
    );
    return { holder, rights, projectId: null, dependsOn: subjectsOfPerson(id), expiresAt: Infinity };
  }

  async #token(tenantId: string, hash: string): Promise<GrantHolder | undefined> {
    const token = await loadToken(this.prisma, hash);
    if (!token) return undefined;
    const { id, name, projectId, dependsOn, expiresAt } = token;
    const holder: Caller = { id, kind: 'token', name, scopes: scopesIn(token, { tenantId }) };
    return {
      holder,
      rights: inAllProjects(holder.scopes),
      projectId,
      dependsOn,
      expiresAt: expiresAt?.getTime() ?? Infinity,
    };
  }
}
