import { forbidden, holdsScope } from '@berth/contracts';
import { PrismaClient } from '@berth/db';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Authenticator, invalidToken } from '../../accounts/access/authenticator.ts';
import { type Access, GrantAccess, isAccessToken } from '../../accounts/access/grant-access.ts';
import { MANAGEMENT_PATH } from '../../core/paths.ts';
import { lacksScope, suspended } from '../../core/permission-checks.ts';
import { holdsAnywhere, type Principal } from '../../core/principal.ts';

function asPrincipal({
  caller,
  rights,
  tenantId,
  tenant,
  projectId,
  dependsOn,
  expiresAt,
}: Access): Principal {
  const kind = caller.kind === 'person' ? 'person' : 'token';
  const granted = (held: string[]) => caller.scopes.filter((scope) => holdsScope(held, scope));
  const projects = new Map(Array.from(rights.projects, ([id, held]) => [id, granted(held)]));
  return {
    kind,
    id: caller.id,
    name: caller.email ?? caller.name,
    actor: `${kind}:${caller.id}`,
    isOperator: false,
    tenants: new Map([
      [tenantId, { ...rights, ...tenant, role: null, scopes: granted(rights.scopes), projects }],
    ]),
    projectId,
    server: null,
    expiresAt: Number.isFinite(expiresAt) ? new Date(expiresAt) : null,
    tokenAncestry: { lineage: [], personId: null },
    dependsOn,
  };
}

/** Authenticates callers of the management server. */
@Injectable()
export class Agents {
  readonly #marked = new LRUCache<string, true>({ max: 10_000 });

  constructor(
    private readonly prisma: PrismaClient,
    private readonly authenticator: Authenticator,
    private readonly grants: GrantAccess,
  ) {}

  async byToken(token: string, earlier?: Access): Promise<{ principal: Principal; access?: Access }> {
    const access = isAccessToken(token) ? await this.grants.byToken(token, earlier) : undefined;
    if (access && access.path !== MANAGEMENT_PATH) throw invalidToken();
    const principal = access ? asPrincipal(access) : await this.authenticator.byToken(token);
    const accesses = [...principal.tenants.values()];
    // An agent may be able to read its client's token and use it with the REST API, so that token must not
    // set secrets.
    if (principal.isOperator || accesses.some((each) => holdsAnywhere(each, 'secrets:write'))) {
      throw forbidden(
        'This token holds secrets:write, which no agent may be given. Connect with no token and sign in, or use one with only the manage scope.',
      );
    }
    if (principal.server) throw forbidden(`This token is only for calling "${principal.server.slug}".`);
    if (!accesses.some((each) => holdsAnywhere(each, 'read')))
      throw lacksScope('This needs a token with the "read" or the "manage" scope.', ['read']);
    if (accesses.every((access) => access.suspended)) throw suspended();
    if (!access && principal.kind === 'token') await this.#markHeldByAgent(principal.id);
    return { principal, access };
  }

  /** A marked token cannot loosen a policy, even through the REST API. */
  async #markHeldByAgent(id: string): Promise<void> {
    if (this.#marked.has(id)) return;
    await this.prisma.token.updateMany({ where: { id, heldByAgent: false }, data: { heldByAgent: true } });
    this.#marked.set(id, true);
  }
}
