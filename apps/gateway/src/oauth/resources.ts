import { holdsScope, OWN_SCOPES, type Settings } from '@berth/contracts';
import type { PrismaClient } from '@berth/db';
import { Injectable } from '@nestjs/common';
import { type Principal, reachesProject, scopesIn } from '../access/principal.ts';
import type { Change, Place } from '../audit/audit-log.ts';
import { Given } from '../dependencies.ts';
import { type LiveServer, LiveServers } from '../servers/live-servers.ts';

const SERVER_PATH = /^\/mcp\/(([a-z0-9-]{1,32})\/[a-z0-9-]{1,32}\/([a-z0-9-]{1,32}))$/;
const MOST_CHOICES = 200;

/** The path of a request that named no resource, or only our origin. No token is ever bound to it. */
export const UNNAMED = '';

/** What an access token is bound to. This module alone knows which kinds there are. */
export interface Resource {
  id: string;
  /** Below the public URL. */
  path: string;
  tenantId: string;
  /** The hosted server that it is, whose deletion takes its grants along. */
  serverId: string | null;
  suspended: boolean;
  /** Every grant holds these. */
  required: string[];
  /** No grant holds any but these. */
  grantable: string[];
  place: Place;
  target: Change['target'];
}

export const serverPath = (route: string) => `/mcp/${route.split('/').map(encodeURIComponent).join('/')}`;

/** A tenant's own provider knows nothing of `mcp`: its having signed a token stands for that. */
export const scopesToAsk = (server: LiveServer | undefined, scopes: string[]) =>
  server?.settings.identity_provider ? scopes.filter((scope) => scope !== 'mcp') : scopes;

/** Whatever a server declares, its tokens hold none of Berth's scopes but `mcp`. */
export const isForServers = (scope: string) => scope === 'mcp' || !OWN_SCOPES.some((own) => own === scope);

export const withMcp = (scopes: string[] = []) => [...new Set(['mcp', ...scopes.filter(isForServers)])];

export const requiredScopes = (server: LiveServer | undefined) => withMcp(server?.manifest.scopes);

function asResource(server: LiveServer): Resource {
  const { scopes, scopes_supported, tool_policies } = server.manifest;
  return {
    id: server.id,
    path: serverPath(server.route),
    tenantId: server.project.tenantId,
    serverId: server.id,
    suspended: server.tenant.suspended,
    required: requiredScopes(server),
    grantable: withMcp([...scopes, ...scopes_supported, ...tool_policies.flatMap((tool) => tool.scopes)]),
    place: server.project,
    target: `server:${server.slug}`,
  };
}

/** Where the audit log files what happens to a grant. */
export function filingOf(grant: { tenantId: string; server: { slug: string; projectId: string } | null }) {
  const { tenantId, server } = grant;
  const place: Place = server ? { id: server.projectId, tenantId } : { tenantId };
  const target: Change['target'] = server ? `server:${server.slug}` : `tenant:${tenantId}`;
  return { place, target };
}

/** Scopes that the resource does not know are ignored: clients send `openid`, and names of their own. */
export function divideScopes({ required, grantable }: Resource, asked: string[], held: readonly string[]) {
  const wanted = grantable.filter((scope) => required.includes(scope) || asked.includes(scope));
  return {
    scopes: wanted.filter((scope) => holdsScope(held, scope)),
    withheld: wanted.filter((scope) => !holdsScope(held, scope)),
    lacking: required.filter((scope) => !holdsScope(held, scope)),
  };
}

@Injectable()
export class Resources {
  constructor(
    @Given('settings') private readonly settings: Settings,
    @Given('prisma') private readonly prisma: PrismaClient,
    private readonly servers: LiveServers,
  ) {}

  urlOf(path: string): string {
    return this.settings.publicUrl + path;
  }

  /** Judges by form alone, so that a stranger does not learn what exists. Undefined if it cannot be ours. */
  pathOf(indicator: string): string | undefined {
    const url = URL.parse(indicator);
    const { publicUrl } = this.settings;
    const whole = url && !url.hash && (url.origin + url.pathname).replace(/\/$/, '');
    if (!whole || !whole.startsWith(publicUrl)) return undefined;
    const path = whole.slice(publicUrl.length);
    return path === UNNAMED || SERVER_PATH.test(path) ? path : undefined;
  }

  /** Says only what the path does. */
  describe(path: string): { url: string; name: string; tenant: string } {
    const [, , tenant = '', name = ''] = SERVER_PATH.exec(path) ?? [];
    return { url: this.urlOf(path), name, tenant };
  }

  /** RFC 9728. A server that does not exist reads as a private one with no scopes of its own. */
  async metadata(path: string) {
    const server = await this.#serverAt(path);
    const { scopes = [], scopes_supported = [] } = server?.manifest ?? {};
    return {
      resource: this.urlOf(path),
      authorization_servers: [server?.settings.identity_provider?.issuer ?? this.settings.publicUrl],
      scopes_supported: scopesToAsk(server, withMcp([...scopes, ...scopes_supported])),
      bearer_methods_supported: ['header'],
    };
  }

  /** The tenant whose join rule may let a person in. */
  async tenantAt(path: string): Promise<string | undefined> {
    return (await this.#serverAt(path))?.project.tenantId;
  }

  /** What the path may mean, of all that the principal reaches. A grant is for one of them. */
  async candidates(path: string, principal: Principal): Promise<Resource[]> {
    const servers = path === UNNAMED ? await this.#serversOf(principal) : [await this.#serverAt(path)];
    return servers.flatMap((server) =>
      server && reachesProject(principal, server.project) && (principal.server ?? server).id === server.id
        ? asResource(server)
        : [],
    );
  }

  async #serverAt(path: string): Promise<LiveServer | undefined> {
    const route = SERVER_PATH.exec(path)?.[1];
    return route ? this.servers.at(route) : undefined;
  }

  async #serversOf(principal: Principal): Promise<(LiveServer | undefined)[]> {
    const usable = [...principal.tenants.keys()].filter((id) => holdsScope(scopesIn(principal, id), 'mcp'));
    const rows = await this.prisma.server.findMany({
      where: {
        id: principal.server?.id,
        projectId: principal.projectId ?? undefined,
        project: { tenant: { id: principal.isOperator ? undefined : { in: usable }, suspendedAt: null } },
      },
      select: { slug: true, project: { select: { slug: true, tenant: { select: { slug: true } } } } },
      orderBy: { id: 'asc' },
      take: MOST_CHOICES,
    });
    return Promise.all(
      rows.map(({ slug, project }) => this.servers.at(`${project.tenant.slug}/${project.slug}/${slug}`)),
    );
  }
}
