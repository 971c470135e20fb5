import { type Caller, Compose, holdsScope, ServerSettings, type Settings } from '@berth/contracts';
import { Scrubber } from '@berth/scrubber';
import { Inject, Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { SETTINGS } from '../../core/dependencies.ts';
import { digestOf } from '../../core/digest.ts';
import { type Directory, TenantServers } from '../../servers/catalogue/tenant-servers.ts';
import { leavesOf, type LiveServer, offerOf } from '../../servers/live-server.ts';
import { shapesOf } from '../../servers/policy/tool-shapes.ts';
import { canUse, usableMembers } from '../../servers/who-may-use.ts';
import { composedManifest, composedOf } from './composition.ts';

/** Callers with the same servers, groups and scopes share a cache entry. */
const KEPT_FOR_A_TENANT = 200;
const FIRST_PROJECT = 'main';

export interface TeamCaller {
  caller: Caller;
  /** The caller's scopes at a server. Undefined if they cannot access its project. */
  scopesAt(server: LiveServer): string[] | undefined;
  /** Set for a token of one project, which gets that project's servers, listed or not. */
  projectId: string | null;
}

export interface Team {
  server: LiveServer;
  /** Changes whenever the caller's lists may have changed. */
  revision: string;
  /** Whether the tenant still has this member, and the caller has lost it or one of their scopes there. */
  denies(member: LiveServer): boolean;
}

/** A server that the caller has turned on. For a composed server, only the members in `through` are included. */
interface Chosen {
  server: LiveServer;
  scopes: string[];
  through?: LiveServer[];
}

/** A server's prefix never changes or collides, because slugs contain no underscore. */
function prefixOf({ route, slug }: LiveServer): string {
  const [, project] = route.split('/');
  return project === FIRST_PROJECT ? `${slug}_` : `${project}_${slug}_`;
}

function asMember({ server, scopes, through }: Chosen) {
  const choice = { slug: server.slug, prefix: prefixOf(server) };
  if (!through) return { server: { ...server, callerScopes: scopes }, choice };
  const compose = { ...Compose.parse(server.settings.compose), mode: 'list' as const };
  const members = (server.members ?? [])
    .filter((member) => through.includes(member.server))
    .map((member) => ({ ...member, server: { ...member.server, callerScopes: scopes } }));
  return { server: { ...composedOf(server, compose, members), callerScopes: scopes }, choice };
}

/** Builds each caller's composed server at `/mcp/<tenant>`, from the servers that they may use and have turned on. */
@Injectable()
export class TeamServers {
  readonly #built = new WeakMap<Directory, LRUCache<string, Pick<Team, 'server' | 'revision'>>>();

  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly servers: TenantServers,
  ) {}

  async of(directory: Directory, team: TeamCaller): Promise<Team> {
    const { caller, projectId } = team;
    const choices = caller.kind === 'person' ? await this.servers.choicesOf(caller.id) : undefined;
    const usable = directory.entries.flatMap(({ server, isListed }) => {
      const scopes = team.scopesAt(server);
      const there = scopes && { ...caller, scopes };
      if (!there || !canUse(server, there)) return [];
      const isOn = choices?.get(server.id) ?? (isListed || projectId !== null);
      return { server, scopes, isOn, leaves: server.members ? usableMembers(server, there) : [server] };
    });
    // A composed server adds only members that are not included directly, such as those with `direct: false`.
    const taken = new Set(usable.flatMap(({ server, isOn }) => (isOn ? server.id : [])));
    const chosen = usable.flatMap(({ server, scopes, isOn, leaves }): Chosen[] => {
      if (!isOn || !server.members) return isOn ? [{ server, scopes }] : [];
      const through = leaves.filter(({ id }) => !taken.has(id) && choices?.get(id) !== false);
      for (const { id } of through) taken.add(id);
      return through.length > 0 ? [{ server, scopes, through }] : [];
    });
    const denies = ({ id, callerScopes = [] }: LiveServer) =>
      directory.entries.some(({ server }) => server.id === id) &&
      !usable.some(
        ({ server, scopes, leaves }) =>
          [server, ...leaves].some((each) => each.id === id) &&
          callerScopes.every((scope) => holdsScope(scopes, scope)),
      );
    return { ...this.#builtFrom(directory, chosen, caller), denies };
  }

  #builtFrom(directory: Directory, chosen: Chosen[], caller: Caller) {
    const known = this.#built.get(directory) ?? new LRUCache({ max: KEPT_FOR_A_TENANT });
    this.#built.set(directory, known);
    const parts = chosen.map(({ server, scopes, through = [] }) => [
      server.id,
      scopes,
      through.map(({ id }) => id),
    ]);
    const key = JSON.stringify([parts, caller.groups]);
    let built = known.get(key);
    if (!built) known.set(key, (built = this.#build(directory, chosen, key)));
    return built;
  }

  #build({ tenant, dependsOn }: Directory, chosen: Chosen[], key: string): Pick<Team, 'server' | 'revision'> {
    const members = chosen.map(asMember);
    const all = members.flatMap(({ server }) => [server, ...leavesOf(server)]);
    const revision = digestOf(
      key,
      all.map(({ versionId, policy, paused }) => [versionId, policy.tools, policy.rules, paused]),
    );
    const count = members.reduce(
      (sum, { server }) => sum + shapesOf(server).offered(server.manifest.tools).length,
      0,
    );
    const compose: Compose = {
      servers: [],
      mode: count > this.settings.limits.team_listed_tools ? 'search' : 'list',
    };
    const id = `team-${tenant.id}`;
    const bare: LiveServer = {
      id,
      slug: tenant.slug,
      route: tenant.slug,
      kind: 'composed',
      isBuiltIn: true,
      project: { id, tenantId: tenant.id, revision: 0 },
      tenant: { suspended: tenant.suspended, quotas: {} },
      sampleRate: 1,
      paused: false,
      policy: {},
      secrets: Scrubber.NONE,
      dependsOn,
      versionId: revision,
      // List cursors contain the version, so all pages of a list come from the same members.
      version: Buffer.from(revision).readUInt32BE(),
      ...offerOf(composedManifest(tenant.slug, compose, []), ServerSettings.parse({})),
    };
    return { server: composedOf(bare, compose, members), revision };
  }
}
