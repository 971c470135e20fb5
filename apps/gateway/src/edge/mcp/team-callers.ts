import { holdsScope, notFound } from '@berth/contracts';
import { Injectable } from '@nestjs/common';
import { Authenticator, invalidToken } from '../../accounts/access/authenticator.ts';
import { type Access, GrantAccess, isAccessToken } from '../../accounts/access/grant-access.ts';
import { serverPath } from '../../core/paths.ts';
import { suspended } from '../../core/permission-checks.ts';
import {
  callerOf,
  holdsAnywhere,
  mayEnterProject,
  reachesProject,
  reachesTenant,
  scopesAt,
  scopesIn,
} from '../../core/principal.ts';
import { type Team, type TeamCaller, TeamServers } from '../../kinds/composed/team-servers.ts';
import { type Directory, TenantServers } from '../../servers/catalogue/tenant-servers.ts';
import { grantableAt } from '../oauth/resource-types/servers.ts';

interface Admitted extends TeamCaller {
  directory: Directory;
  dependsOn: readonly string[];
  expiresAt: number;
  access?: Access;
}

@Injectable()
export class TeamCallers {
  constructor(
    private readonly authenticator: Authenticator,
    private readonly grants: GrantAccess,
    private readonly servers: TenantServers,
    private readonly teams: TeamServers,
  ) {}

  async byToken(slug: string, token: string, earlier?: Access): Promise<Admitted & { team: Team }> {
    const admitted = await (isAccessToken(token)
      ? this.#byGrant(slug, token, earlier)
      : this.#byOwnToken(slug, token));
    if (admitted.directory.tenant.suspended) throw suspended();
    return { ...admitted, team: await this.teams.of(admitted.directory, admitted) };
  }

  /** One consent covers all servers, including later ones. At each, it gives the scopes that a grant for that server could. */
  async #byGrant(slug: string, token: string, earlier: Access | undefined): Promise<Admitted> {
    const access = await this.grants.byToken(token, earlier);
    const directory = access.path === serverPath(slug) ? await this.servers.of(slug) : undefined;
    if (directory?.tenant.id !== access.tenantId) throw invalidToken();
    const { rights, projectId } = access;
    return {
      ...access,
      access,
      directory,
      scopesAt(server) {
        const { id } = server.project;
        if ((projectId ?? id) !== id || !mayEnterProject(rights, id)) return undefined;
        return grantableAt(server).filter((scope) => holdsScope(scopesAt(rights, id), scope));
      },
    };
  }

  async #byOwnToken(slug: string, token: string): Promise<Admitted> {
    const principal = await this.authenticator.byToken(token);
    const directory = await this.servers.of(slug);
    if (!directory && principal.isOperator) throw notFound('There is no such tenant.');
    if (!directory || !reachesTenant(principal, directory.tenant.id) || principal.server)
      throw invalidToken();
    const rights = principal.tenants.get(directory.tenant.id);
    const mayCall = principal.kind !== 'token' || (rights !== undefined && holdsAnywhere(rights, 'mcp'));
    return {
      caller: { ...callerOf(principal, { tenantId: directory.tenant.id }), scopes: mayCall ? ['mcp'] : [] },
      directory,
      projectId: principal.projectId,
      dependsOn: principal.dependsOn,
      expiresAt: principal.expiresAt?.getTime() ?? Infinity,
      scopesAt: ({ project }) =>
        reachesProject(principal, project) ? scopesIn(principal, project) : undefined,
    };
  }
}
