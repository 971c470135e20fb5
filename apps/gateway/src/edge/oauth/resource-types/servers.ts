import { OWN_SCOPES } from '@berth/contracts';
import type { PrismaClient } from '@berth/db';
import { serverPath, UNNAMED } from '../../../core/paths.ts';
import { callerOf, type Principal, reachedProjects, reachesProject } from '../../../core/principal.ts';
import { type LiveServer, routeOf } from '../../../servers/live-server.ts';
import type { LiveServers } from '../../../servers/live-servers.ts';
import type { Issuers } from '../issuers/issuers.ts';
import { MOST_CHOICES, type Resource, type ResourceType } from './resource-type.ts';
import { canUse, policyRefusal } from '../../../servers/who-may-use.ts';

const SERVER_PATH = /^\/mcp\/(([a-z0-9-]{1,32})\/[a-z0-9-]{1,32}\/([a-z0-9-]{1,32}))$|^$/;

/** What a client is to ask for, to get a token with these scopes. */
export function scopesToAsk(server: LiveServer | undefined, scopes: string[]): string[] {
  const provider = server?.settings.identity_provider;
  if (!provider) return scopes;
  const own = provider.scopes ?? [];
  // Entra is asked for `api://orders/read` and grants `read`, a name that it would refuse in a request.
  const isListed = (scope: string) => own.some((each) => each === scope || each.endsWith(`/${scope}`));
  // A tenant's own provider does not know the `mcp` scope. A valid token from it implies that scope.
  return [...own, ...scopes.filter((scope) => scope !== 'mcp' && !isListed(scope))];
}

/** Whatever a server declares, its tokens hold none of Berth's scopes but `mcp`. */
export const isForServers = (scope: string) => scope === 'mcp' || !OWN_SCOPES.some((own) => own === scope);

export const withMcp = (scopes: string[] = []) => [...new Set(['mcp', ...scopes.filter(isForServers)])];

export const requiredScopes = (server: LiveServer | undefined) => withMcp(server?.manifest.scopes);

export function grantableAt({ manifest: { scopes, scopes_supported, tool_policies } }: LiveServer): string[] {
  return withMcp([...scopes, ...scopes_supported, ...tool_policies.flatMap((tool) => tool.scopes)]);
}

function asResource(server: LiveServer, principal: Principal): Resource {
  const caller = callerOf(principal, server.project);
  return {
    id: server.id,
    path: serverPath(server.route),
    tenantId: server.project.tenantId,
    tenantSlug: server.route.replace(/\/.*/, ''),
    serverId: server.id,
    suspended: server.tenant.suspended,
    held: caller.scopes,
    obstacle: policyRefusal(server, caller)?.message,
    required: requiredScopes(server),
    grantable: grantableAt(server),
    place: server.project,
    target: `server:${server.slug}`,
  };
}

/** Hosted servers. A request that names no resource means one of these. */
export class ServerResources implements ResourceType {
  readonly pattern = SERVER_PATH;

  constructor(
    private readonly prisma: PrismaClient,
    private readonly servers: LiveServers,
    private readonly issuers: Issuers,
  ) {}

  nameOf(path: string): string {
    return SERVER_PATH.exec(path)?.[3] ?? '';
  }

  async metadata(path: string) {
    const server = await this.#serverAt(path);
    const { scopes = [], scopes_supported = [] } = server?.manifest ?? {};
    const provider = server?.settings.identity_provider;
    const issuer = provider && (await this.issuers.of(server, provider).address());
    return { issuer, scopes: scopesToAsk(server, withMcp([...scopes, ...scopes_supported])) };
  }

  async tenantAt(path: string) {
    return { id: (await this.#serverAt(path))?.project.tenantId, slug: SERVER_PATH.exec(path)?.[2] };
  }

  async candidates(path: string, principal: Principal): Promise<Resource[]> {
    const servers = path === UNNAMED ? await this.#serversOf(principal) : [await this.#serverAt(path)];
    return servers.flatMap((server) =>
      server && reachesProject(principal, server.project) && (principal.server ?? server).id === server.id
        ? asResource(server, principal)
        : [],
    );
  }

  async #serverAt(path: string): Promise<LiveServer | undefined> {
    const route = SERVER_PATH.exec(path)?.[1];
    return route ? this.servers.at(route) : undefined;
  }

  async #serversOf(principal: Principal): Promise<(LiveServer | undefined)[]> {
    const rows = await this.prisma.server.findMany({
      where: {
        id: principal.server?.id,
        project: { ...reachedProjects(principal, 'mcp'), tenant: { suspendedAt: null } },
      },
      select: { slug: true, project: { select: { slug: true, tenant: { select: { slug: true } } } } },
      orderBy: { id: 'asc' },
      take: MOST_CHOICES,
    });
    const servers = await Promise.all(
      rows.map(({ slug, project }) => this.servers.at(routeOf(project, slug))),
    );
    return servers.filter((server) => server && canUse(server, callerOf(principal, server.project)));
  }
}
