import type { IncomingMessage } from 'node:http';
import { BerthError, type Caller, type CatalogueTool, type JsonObject, unavailable } from '@berth/contracts';
import { Injectable } from '@nestjs/common';
import { Backends } from '../../calls/backends.ts';
import { Pipeline } from '../../calls/pipeline.ts';
import { silentListener } from '../../calls/server-call.ts';
import { noSuchServer } from '../../core/errors.ts';
import type { OwnedProject } from '../../core/owned-project.ts';
import type { Principal } from '../../core/principal.ts';
import { type LiveServer, routeOf } from '../../servers/live-server.ts';
import { LiveServers } from '../../servers/live-servers.ts';
import { canUse } from '../../servers/who-may-use.ts';
import { callerAtServer } from './catalogues.service.ts';
import { catalogueTools, recordedFor, runningFor, toolsVary } from './offered-tools.ts';

/** Lists tools by running the server's code, for a server that offers different tools to different callers. */
@Injectable()
export class ToolLister {
  constructor(
    private readonly live: LiveServers,
    private readonly pipeline: Pipeline,
    private readonly backends: Backends,
  ) {}

  async of(
    by: Principal,
    project: OwnedProject,
    slug: string,
    http: IncomingMessage,
  ): Promise<CatalogueTool[]> {
    const server = await this.live.at(routeOf(project, slug));
    const caller = server && callerAtServer(by, server);
    if (!server || !caller || !canUse(server, caller)) throw noSuchServer(slug);
    const asked = new Map<LiveServer, JsonObject[]>();
    for (const each of runningFor(server, caller))
      if (toolsVary(each, caller)) asked.set(each, await this.#ask(each, caller, http));
    return catalogueTools(server, caller, (each) => asked.get(each) ?? recordedFor(caller)(each));
  }

  /** Empty if the server's middleware refuses the caller. */
  async #ask(server: LiveServer, caller: Caller, http: IncomingMessage): Promise<JsonObject[]> {
    const outcome = await this.pipeline
      .run(
        {
          server,
          request: { method: 'tools/list', params: {}, caller },
          requestId: 1,
          isPassedOn: true,
          http,
        },
        silentListener(),
        {
          call: async (admitted) => {
            // For an unconnected caller the backend returns the whole manifest, which may hold hidden tools.
            const tools =
              admitted.isUnconnected && server.manifest.dynamic_lists
                ? []
                : await this.backends.offered(admitted, 'tools/list');
            return Array.isArray(tools) ? { result: { tools } } : tools;
          },
        },
      )
      .catch((error: unknown) => {
        if (error instanceof BerthError && error.code === 'refused_by_server')
          return { result: { tools: [] } };
        throw error;
      });
    if ('result' in outcome) return outcome.result.tools as JsonObject[];
    throw unavailable(`"${server.slug}" did not list its tools. Its project's traces say why.`);
  }
}
