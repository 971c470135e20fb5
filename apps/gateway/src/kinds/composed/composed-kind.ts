import { type BuiltCode, Compose, invalid, membersOf } from '@berth/contracts';
import { Injectable } from '@nestjs/common';
import { Backends } from '../../calls/backends.ts';
import { Pipeline } from '../../calls/pipeline.ts';
import { ResourceHolders } from '../../calls/resource-holders.ts';
import { TaskCalls } from '../../calls/tasks/task-calls.ts';
import type { LiveServer } from '../../servers/live-server.ts';
import { LiveServers } from '../../servers/live-servers.ts';
import { Servers } from '../../servers/servers.service.ts';
import type { Draft, Kind, VersionPlan } from '../kind.ts';
import { checkViews } from './check-views.ts';
import { ComposedBackend } from './composed-backend.ts';
import { checkMembers, composedManifest, composedOf, membersIn } from './composition.ts';
import { MemberLists } from './member-lists.ts';
import { MemberResources } from './member-resources.ts';
import { Scripts } from '../../calls/scripts/scripts.ts';

const NO_CODE: BuiltCode = { entry: '', format: 0, code: '', sourceMap: '', warnings: [] };

/** A server that offers what several of its project's servers do. */
@Injectable()
export class ComposedKind implements Kind<Compose> {
  readonly name = 'composed';
  readonly field = 'compose';
  readonly source = Compose;
  readonly backend: ComposedBackend;

  constructor(
    private readonly live: LiveServers,
    private readonly servers: Servers,
    pipeline: Pipeline,
    backends: Backends,
    tasks: TaskCalls,
    holders: ResourceHolders,
    scripts: Scripts,
  ) {
    const lists = new MemberLists(pipeline, backends, holders);
    this.backend = new ComposedBackend(
      pipeline,
      tasks,
      lists,
      new MemberResources(pipeline, holders, lists),
      scripts,
    );
  }

  async build(compose: Compose, plan: VersionPlan): Promise<Draft> {
    const { project, slug, vars, settings } = plan;
    const { limits, state, outbound_hosts, long_running, send_identity } = settings;
    const [forCode] =
      Object.entries({ vars, limits, state, outbound_hosts, long_running, send_identity }).find(
        ([, value]) => value === true || Object.keys(value ?? {}).length > 0,
      ) ?? [];
    if (forCode)
      throw invalid(`${forCode}: a composed server runs no code of its own. Set it on its members.`);
    const slugs = membersOf(compose).map((member) => member.slug);
    const servers = await this.live.membersOf(project.id, slugs);
    checkMembers(slug, compose, servers);
    const members = membersIn(compose, servers);
    const warnings = members
      .filter(({ server }) => settings.auth === 'none' && server.settings.auth !== 'none')
      .map(
        ({ server }) => `"${server.slug}" needs a token, so callers who have none get nothing of it here.`,
      );
    warnings.push(...checkViews(compose, members));
    for (const other of await this.servers.composedWith(project, slug))
      warnings.push(
        `"${other}" will offer nothing of "${slug}", because a member cannot be composed itself.`,
      );
    const manifest = composedManifest(slug, compose, members);
    return { ...plan, manifest, members, build: { ...NO_CODE, warnings }, upload: { files: {} } };
  }

  withMembers(server: LiveServer, servers: Map<string, LiveServer>): LiveServer {
    const compose = Compose.parse(server.settings.compose);
    return composedOf(server, compose, membersIn(compose, servers));
  }
}
