import type { Changes } from '@berth/cluster';
import { type DataRequest, forbidden, holdsScope, publishableKeyOf, unauthenticated } from '@berth/contracts';
import type { Access } from '@berth/data';
import type { PrismaClient } from '@berth/db';
import { Authenticator, bearerOf, invalidToken } from '../accounts/access/authenticator.ts';
import { GrantAccess, isAccessToken } from '../accounts/access/grant-access.ts';
import type { Keys } from '../core/dependencies.ts';
import { dataPath } from '../core/paths.ts';
import { reachesProject, scopesIn } from '../core/principal.ts';

export interface SqlCaller {
  access: Access;
  /** What the request is logged under. */
  keyId: string;
  name: string;
}

interface Project {
  id: string;
  tenantId: string;
}

/** Identifies the sender of an SQL request, and their level of access. */
export class SqlCallers {
  readonly #authenticator: Authenticator;
  readonly #grants: GrantAccess;

  constructor(
    private readonly prisma: PrismaClient,
    keys: Keys,
    changes: Changes,
  ) {
    this.#authenticator = new Authenticator(prisma, keys, changes);
    this.#grants = new GrantAccess(prisma, changes);
  }

  /** With `x-session`, a request has a user's rights and no more, whatever else it carries. */
  async identify(project: Project, { sandbox, authorization, session }: DataRequest): Promise<SqlCaller> {
    if (session) return await this.#byToken(project, session.replace(/^Bearer +/i, ''), true);
    const token = bearerOf(authorization);
    if (token === publishableKeyOf(project.id))
      return { access: 'public', keyId: 'publishable', name: 'publishable key' };
    if (token !== sandbox?.placeholder) return await this.#byToken(project, token, false);

    const { id, of, slug } = sandbox.key;
    const unexpired = { id, OR: [{ endsAt: null }, { endsAt: { gt: new Date() } }] };
    const isLive =
      of === 'trial' ||
      (await (of === 'function'
        ? this.prisma.functionKey.count({ where: unexpired })
        : this.prisma.version.count({ where: { id } })));
    if (!isLive) throw unauthenticated("This code's key has been rotated or deleted.");
    return { access: 'owner', keyId: id, name: slug };
  }

  async #byToken(project: Project, token: string, asUser: boolean): Promise<SqlCaller> {
    const { id, name, scopes, isPersons } = await this.#holderOf(project, token);
    if (!asUser && holdsScope(scopes, 'manage')) return { access: 'owner', keyId: id, name };
    if (isPersons && holdsScope(scopes, 'mcp')) return { access: 'user', keyId: id, name };
    throw forbidden(
      asUser
        ? "x-session takes a person's token for this project, with the mcp scope."
        : "This needs the project's publishable key, a person's token with the mcp scope, or a token with the manage scope.",
    );
  }

  async #holderOf(project: Project, token: string) {
    if (isAccessToken(token)) {
      const { path, caller } = await this.#grants.byToken(token);
      if (path !== dataPath(project.id)) throw invalidToken();
      return { ...caller, name: caller.email ?? caller.name, isPersons: caller.kind === 'person' };
    }
    const principal = await this.#authenticator.byToken(token);
    if (!reachesProject(principal, project) || principal.server) throw invalidToken();
    const { id, name, tokenAncestry } = principal;
    return {
      id,
      name,
      scopes: scopesIn(principal, project),
      isPersons: tokenAncestry.personId !== null,
    };
  }
}
