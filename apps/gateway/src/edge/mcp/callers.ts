import { createHmac, hash, randomBytes } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { Changes } from '@berth/cluster';
import { BerthError, type Caller, holdsScope, identityOf, notFound } from '@berth/contracts';
import { Inject, Injectable } from '@nestjs/common';
import { Authenticator, bearerOf, invalidToken } from '../../accounts/access/authenticator.ts';
import { type Access, GrantAccess, isAccessToken } from '../../accounts/access/grant-access.ts';
import { Projects } from '../../accounts/projects/projects.service.ts';
import { KEYS, type Keys } from '../../core/dependencies.ts';
import { MANAGEMENT_ROUTE } from '../../core/management-identity.ts';
import { noSuchServer } from '../../core/errors.ts';
import { Origins } from '../../core/origins.ts';
import { suspended } from '../../core/permission-checks.ts';
import { callerOf, isAllowed, type Principal, reachesProject, type Where } from '../../core/principal.ts';
import { leavesOf, type LiveServer } from '../../servers/live-server.ts';
import { LiveServers } from '../../servers/live-servers.ts';
import { Agents } from '../management/agents.ts';
import { ManagementServer } from '../management/management-server.ts';
import { withChallenge } from '../oauth/challenges.ts';
import { ExternalCallers, isJwtShaped } from '../oauth/external/external-callers.ts';
import { policyRefusal } from '../../servers/who-may-use.ts';
import { isTeamRoute } from '../../core/paths.ts';
import type { Team } from '../../kinds/composed/team-servers.ts';
import { TeamCallers } from './team-callers.ts';

/** A hosted server's URL parameters. A tenant's one URL has only `tenant`, and the management server's URL has none. */
export type Address = Partial<Record<'tenant' | 'project' | 'server', string>>;

/** Who is calling, and what could take their access away. */
interface Identified {
  caller: Caller;
  /** The subjects whose announced changes may revoke the caller's access. */
  dependsOn: readonly string[];
  /** When open requests are to be cut, in milliseconds since the epoch. */
  expiresAt: number;
  /** Set for a caller who came with one of our OAuth access tokens. */
  access?: Access;
}

/** A request whose server and caller are known. */
export interface AuthenticatedRequest extends Identified {
  server: LiveServer;
  /** Set at the management server, whose tools act as this principal. */
  principal?: Principal;
  /** Set at a tenant's one URL. With `follows`, a stream is notified when it loses a member, instead of being closed. */
  team?: Team & { follows?: boolean };
  /** Set for a call from the console. */
  inspection?: { replayOf: string | undefined; isTrial?: boolean };
  /** The number of access changes announced before the caller was identified. */
  asOf: number;
}

export const routeAt = ({ tenant, project, server }: Address) =>
  server === undefined
    ? (tenant?.replaceAll('/', '%2F') ?? MANAGEMENT_ROUTE)
    : `${tenant}/${project}/${server}`;

/** The owner of a session or a signed request state. For an anonymous caller, possession is the only proof. */
export const ownerOf = ({ server, caller }: AuthenticatedRequest) =>
  `${server.id} ${caller.kind === 'anonymous' ? '' : identityOf(caller)}`;

/** `deleteVolumesOfGoneSessions` builds the same id. Keep the two in step. */
export const anonymousIdIn = (sessionId: string) => `anonymous-${hash('sha256', sessionId).slice(0, 32)}`;

/** An anonymous caller is the same caller for as long as their session lasts. */
export function enterSession(authenticated: AuthenticatedRequest, sessionId: string): void {
  if (authenticated.caller.kind !== 'anonymous') return;
  authenticated.caller = { ...authenticated.caller, id: anonymousIdIn(sessionId), oneRequest: false };
}

/** Throws unless the caller still has, at the same server, all that they had. */
export function requireSameAccess(
  { server, caller, team }: AuthenticatedRequest,
  now: AuthenticatedRequest,
): void {
  if (now.server.id !== server.id) throw noSuchServer(server.slug);
  if (!caller.scopes.every((scope) => holdsScope(now.caller.scopes, scope)))
    throw new BerthError('insufficient_scope', 'Your scopes have been reduced. Connect again.');
  const refusal = policyRefusal(now.server, now.caller);
  if (refusal) throw refusal;
  // An open request keeps the groups that it began with, so check them against both the old and the new members.
  const had = [...(server.members ?? []), ...(now.server.members ?? [])]
    .filter((member) => isAllowed(member.server.policy, caller))
    .map((member) => member.server.id);
  const hasLostOne = team
    ? !team.follows &&
      server.members?.some((member) =>
        [member.server, ...leavesOf(member.server)].some((each) => now.team?.denies(each)),
      )
    : now.server.members?.some(
        ({ server: { id, policy } }) => had.includes(id) && !isAllowed(policy, now.caller),
      );
  if (hasLostOne)
    throw new BerthError('denied_by_policy', 'You can no longer use a part of this server. Connect again.');
}

const asIdentified = (principal: Principal, where: Where): Identified => ({
  caller: callerOf(principal, where),
  dependsOn: principal.dependsOn,
  expiresAt: principal.expiresAt?.getTime() ?? Infinity,
});

@Injectable()
export class Callers {
  constructor(
    @Inject(KEYS) private readonly keys: Keys,
    private readonly authenticator: Authenticator,
    private readonly grants: GrantAccess,
    private readonly external: ExternalCallers,
    private readonly agents: Agents,
    private readonly teams: TeamCallers,
    private readonly management: ManagementServer,
    private readonly servers: LiveServers,
    private readonly projects: Projects,
    private readonly origins: Origins,
    private readonly changes: Changes,
  ) {}

  /** An unauthenticated caller gets the same 401 whether or not the server exists. Only the challenge's scopes can differ. */
  async identify(route: string, request: IncomingMessage, earlier?: Access): Promise<AuthenticatedRequest> {
    if (route === MANAGEMENT_ROUTE) return await this.#agent(request, earlier);
    if (isTeamRoute(route)) return await this.#teamCaller(route, request, earlier);
    const asOf = this.changes.heard;
    const { authorization } = request.headers;
    const server = await this.servers.at(route);
    let identified: Identified;
    try {
      if (server?.settings.auth === 'none' && !authorization) identified = this.#anonymous(server, request);
      else {
        const token = bearerOf(authorization);
        if (isAccessToken(token)) {
          const access = await this.grants.byToken(token, earlier);
          if (!server || access.serverId !== server.id) throw invalidToken();
          identified = { ...access, access };
        } else if (server?.settings.identity_provider && isJwtShaped(token)) {
          identified = await this.external.byToken(token, server, server.settings.identity_provider);
        } else {
          const principal = await this.authenticator.byToken(token);
          if (!server) throw await this.#missing(route, principal);
          identified = this.#known(server, principal);
        }
      }
    } catch (error) {
      throw withChallenge(error, server);
    }
    if (server.tenant.suspended) throw suspended();
    const { caller, dependsOn, expiresAt, access } = identified;
    return { server, caller, dependsOn, expiresAt, access, asOf };
  }

  /** Whether access may have changed since the caller was identified. A client can delay its body for any time. */
  mayBeOutdated({ asOf }: AuthenticatedRequest): boolean {
    return asOf !== this.changes.heard;
  }

  again({ server, access }: AuthenticatedRequest, request: IncomingMessage): Promise<AuthenticatedRequest> {
    return this.identify(server.route, request, access);
  }

  #known(server: LiveServer, principal: Principal): Identified {
    if (!reachesProject(principal, server.project) || (principal.server?.id ?? server.id) !== server.id)
      throw invalidToken();
    return asIdentified(principal, server.project);
  }

  async #agent({ headers }: IncomingMessage, earlier: Access | undefined): Promise<AuthenticatedRequest> {
    const { server } = this.management;
    const asOf = this.changes.heard;
    try {
      const { principal, access } = await this.agents.byToken(bearerOf(headers.authorization), earlier);
      return {
        ...asIdentified(principal, { tenantId: principal.tenants.keys().next().value }),
        server,
        principal,
        access,
        asOf,
      };
    } catch (error) {
      throw withChallenge(error, server);
    }
  }

  async #teamCaller(
    route: string,
    { headers }: IncomingMessage,
    earlier: Access | undefined,
  ): Promise<AuthenticatedRequest> {
    const asOf = this.changes.heard;
    try {
      const { team, caller, dependsOn, expiresAt, access } = await this.teams.byToken(
        route,
        bearerOf(headers.authorization),
        earlier,
      );
      return { server: team.server, team, caller, dependsOn, expiresAt, access, asOf };
    } catch (error) {
      throw withChallenge(error, undefined);
    }
  }

  /** Anonymous callers can share an address, so it is used for rate limits and never as an identity. */
  #anonymous(server: LiveServer, request: IncomingMessage): Identified {
    const digest = createHmac('sha256', this.keys.signingKey)
      .update(`caller ${server.project.tenantId} ${this.origins.addressOf(request)}`)
      .digest('hex');
    return {
      caller: {
        id: `anonymous-${randomBytes(16).toString('hex')}`,
        kind: 'anonymous',
        name: 'anonymous',
        scopes: [],
        rateKey: `address-${digest.slice(0, 16)}`,
        oneRequest: true,
      },
      // A deploy may make the server private.
      dependsOn: [server.route],
      expiresAt: Infinity,
    };
  }

  async #missing(route: string, principal: Principal): Promise<BerthError> {
    const [tenant = '', slug = '', server = ''] = route.split('/');
    const project = await this.projects.findBySlugs(tenant, slug);
    if (project && reachesProject(principal, project) && !principal.server) return noSuchServer(server);
    return principal.isOperator ? notFound('There is no such tenant or project.') : invalidToken();
  }
}
