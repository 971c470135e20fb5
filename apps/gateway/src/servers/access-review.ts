import {
  type Caller,
  notFound,
  type OfferedServer,
  type Page,
  type PageQuery,
  type Server,
  type ServerAccess,
  type ServerUser,
} from '@berth/contracts';
import { PrismaClient } from '@berth/db';
import { Injectable } from '@nestjs/common';
import { type MemberRights, rightsOfMembers } from '../accounts/access/member-rights.ts';
import { scopesUnder } from '../accounts/access/token-scopes.ts';
import type { OwnedProject } from '../core/owned-project.ts';
import { pageFrom } from '../core/pages.ts';
import {
  callerOf,
  isAllowed,
  mayEnterProject,
  OPERATOR,
  type Principal,
  reachedProjects,
  scopesAt,
} from '../core/principal.ts';
import { type LiveServer, routeOf } from './live-server.ts';
import { LiveServers } from './live-servers.ts';
import { Servers, WITH_SUMMARY } from './servers.service.ts';
import { canUse, hasScopes, usableMembers } from './who-may-use.ts';

const ANONYMOUS: Caller = { id: 'anonymous', kind: 'anonymous', name: 'anonymous', scopes: [] };

export function statusOf(
  { paused, failure, members = [] }: Server,
  usable: string[] | undefined,
): OfferedServer['status'] {
  if (paused) return 'paused';
  if (failure) return 'failing';
  const isLacking = members.some(
    ({ slug, status }) => status === 'missing' || (status !== 'live' && usable?.includes(slug)),
  );
  return isLacking ? 'partial' : 'live';
}

/** A caller, with the one server that their token may be limited to. */
type Candidate = Caller & { kind: ServerUser['kind']; serverId?: string | null };

function obstacleOf(server: LiveServer, candidate: Candidate): string {
  if (!isAllowed(server.policy, candidate)) return 'Not in its policy';
  if (!hasScopes(candidate, server)) return 'Lacks a scope that it needs';
  if ((candidate.serverId ?? server.id) !== server.id) return 'Limited to another server';
  return server.policy.direct === false
    ? 'Can use no composed server that it is in'
    : 'Can use none of its members';
}

function waysIn(server: LiveServer, composed: LiveServer[], caller: Caller & Pick<Candidate, 'serverId'>) {
  const opens = (each: LiveServer) => (caller.serverId ?? each.id) === each.id && canUse(each, caller);
  const through = composed.filter(
    (each) => opens(each) && usableMembers(each, caller).some(({ id }) => id === server.id),
  );
  return { direct: opens(server), through: through.map(({ slug }) => slug) };
}

/** Says who can use what, by the same checks that calls go through. */
@Injectable()
export class AccessReview {
  constructor(
    private readonly prisma: PrismaClient,
    private readonly live: LiveServers,
    private readonly servers: Servers,
  ) {}

  async ofServer(project: OwnedProject, slug: string): Promise<ServerAccess> {
    const server = await this.live.named(project, slug);
    const slugs = await this.servers.composedWith(project, slug);
    const found = await Promise.all(slugs.map((each) => this.live.at(routeOf(project, each))));
    const composed = found.filter((each) => each !== undefined);
    const users = (await this.#candidatesIn(project)).map((candidate): ServerUser => {
      const { kind, id, name, groups = [] } = candidate;
      const ways = waysIn(server, composed, candidate);
      const obstacle = ways.direct || ways.through.length > 0 ? null : obstacleOf(server, candidate);
      return { kind, id, name, groups, ...ways, obstacle };
    });
    const open = waysIn(server, composed, ANONYMOUS);
    const entryServers = server.policy.direct === false ? composed : [server, ...composed];
    const groups = await this.prisma.group.findMany({
      where: { tenantId: project.tenantId },
      orderBy: { name: 'asc' },
    });
    return {
      is_public: open.direct || open.through.length > 0,
      issuers: [...new Set(entryServers.flatMap(({ settings }) => settings.identity_provider?.issuer ?? []))],
      groups: groups.map(({ name }) => name),
      users: users.sort((a, b) => a.kind.localeCompare(b.kind) || a.name.localeCompare(b.name)),
    };
  }

  async ofMember(tenantId: string, id: string, query: PageQuery): Promise<Page<OfferedServer>> {
    const [rights] = await rightsOfMembers(this.prisma, tenantId, id);
    if (!rights) throw notFound('This tenant has no such member.');
    const tenants = new Map([[tenantId, { ...rights, slug: '', suspended: false }]]);
    return await this.offeredTo(
      { ...OPERATOR, kind: 'person', id, isOperator: rights.person.operator, tenants },
      query,
    );
  }

  /** Covers only the tenants that the person is a member of. */
  async offeredTo(person: Principal, query: PageQuery): Promise<Page<OfferedServer>> {
    const open = [...person.tenants].filter(([, { suspended }]) => !suspended).map(([id]) => id);
    const project = { tenantId: { in: open }, AND: [reachedProjects(person, 'mcp')] };
    const offers: { id: string; offer: OfferedServer }[] = [];
    let { cursor } = query;
    do {
      const rows = await this.prisma.server.findMany({
        where: { project, id: { gt: cursor } },
        include: { ...WITH_SUMMARY, project: { include: { tenant: true } } },
        orderBy: { id: 'asc' },
        take: query.limit + 1,
      });
      for (const row of rows) {
        const live = await this.live.at(routeOf(row.project, row.slug));
        const caller = callerOf(person, row.project);
        if (!live || !canUse(live, caller)) continue;
        const server = await this.servers.present(row.project, row);
        const members = live.members && usableMembers(live, caller).map(({ slug }) => slug);
        const { name, url, slug } = server;
        const place = { project: row.project.slug, tenant: row.project.tenant.slug };
        offers.push({
          id: row.id,
          offer: { name, url, slug, ...place, status: statusOf(server, members), members },
        });
      }
      cursor = rows[query.limit]?.id;
    } while (cursor && offers.length <= query.limit);
    return pageFrom(offers, query, 'id', ({ offer }) => offer);
  }

  async #candidatesIn({ id: projectId, tenantId }: OwnedProject): Promise<Candidate[]> {
    const members = await rightsOfMembers(this.prisma, tenantId);
    const tokens = await this.prisma.token.findMany({
      where: { tenantId, revokedAt: null, OR: [{ projectId }, { projectId: null }] },
      include: { person: { select: { operator: true } } },
    });
    const makers = new Map(members.map((member) => [member.person.id, member]));
    const asPerson = (member: MemberRights): Candidate => {
      const { id, email, operator } = member.person;
      const scopes = operator ? ['manage'] : scopesAt(member, projectId);
      return { kind: 'person', id, name: email, scopes, groups: member.groups };
    };
    return [
      ...members
        .filter((member) => member.person.operator || mayEnterProject(member, projectId))
        .map(asPerson),
      ...tokens.flatMap((token): Candidate[] => {
        const { id, name, serverId, expiresAt, person, personId } = token;
        const scopes = person?.operator ? token.scopes : scopesUnder(makers.get(personId ?? ''), token);
        return scopes && (expiresAt?.getTime() ?? Infinity) > Date.now()
          ? [{ kind: 'token', id, name, scopes, serverId }]
          : [];
      }),
    ];
  }
}
