import { randomBytes } from 'node:crypto';
import { BerthError, type InspectorCall, isJsonObject, notFound, TRACE_ID_HEADER } from '@berth/contracts';
import type { Telemetry } from '@berth/telemetry';
import { CLIENT_CAPABILITIES_META_KEY, LOG_LEVEL_META_KEY } from '@modelcontextprotocol/server';
import { Inject, Injectable } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { TELEMETRY } from '../../core/dependencies.ts';
import type { OwnedProject } from '../../core/owned-project.ts';
import { type Actor, callerOf } from '../../core/principal.ts';
import { asRefusal, problemAnswer } from '../../core/problems.ts';
import type { LiveServer } from '../../servers/live-server.ts';
import { LiveServers } from '../../servers/live-servers.ts';
import type { AuthenticatedRequest } from './callers.ts';
import { Exchange } from './exchange.ts';
import { refusalAnswer, response } from './messages.ts';
import { ModernTransport } from './modern/modern-transport.ts';
import { type OpenRequest, OpenRequests } from './open-requests.ts';

const REQUEST_ID = 1;
const META = {
  [CLIENT_CAPABILITIES_META_KEY]: { elicitation: { form: {}, url: {} }, sampling: {}, roots: {} },
  [LOG_LEVEL_META_KEY]: 'debug',
  progressToken: 'inspector',
};

/** Calls from the console, on any version. They go through the same transport as clients' calls. */
@Injectable()
export class Inspector {
  constructor(
    @Inject(TELEMETRY) private readonly telemetry: Telemetry,
    private readonly servers: LiveServers,
    private readonly transport: ModernTransport,
    private readonly open: OpenRequests,
  ) {}

  /** `admitAgain` throws if the management API would no longer let the caller in. */
  async call(
    by: Actor,
    project: OwnedProject,
    slug: string,
    call: InspectorCall,
    reply: FastifyReply,
    admitAgain: () => Promise<Actor>,
  ): Promise<void> {
    const { method, params, version, replay_of, trace_id } = call;
    const live = await this.servers.named(project, slug);
    const server =
      (version ?? live.version) === live.version ? live : await this.servers.atVersion(live.route, version);
    if (!server) throw notFound(`"${slug}" has no version ${version}.`);

    const identified = (actor: Actor, at: LiveServer): AuthenticatedRequest => ({
      server: at,
      caller: callerOf(actor, project),
      dependsOn: actor.dependsOn,
      expiresAt: actor.expiresAt?.getTime() ?? Infinity,
      asOf: 0,
      inspection: { replayOf: replay_of, isTrial: server !== live },
    });
    const traceparent = trace_id && `00-${trace_id}-${randomBytes(8).toString('hex')}-01`;
    const _meta = { ...(isJsonObject(params._meta) && params._meta), ...META, traceparent };
    const { raw } = reply.hijack();
    const exchange = new Exchange(reply.request.raw, raw);
    exchange.headers['cache-control'] = 'no-store';
    const refuse = (error: unknown) => {
      const refusal = asRefusal(error, this.telemetry.log);
      if (raw.headersSent)
        return exchange.answer(response(REQUEST_ID, refusalAnswer(refusal)), refusal.status);
      // The console would treat a server's 401 as the end of its own login.
      const { status, headers, body } = problemAnswer(
        refusal.status === 401 ? new BerthError('refused_by_server', refusal.message) : refusal,
      );
      const traceId = exchange.headers[TRACE_ID_HEADER] ?? by.origin.traceId;
      raw.writeHead(status, { ...headers, [TRACE_ID_HEADER]: traceId }).end(body);
    };
    const open: OpenRequest = {
      authenticated: identified(by, server),
      exchange,
      again: async () => identified(await admitAgain(), await this.servers.named(project, slug)),
      cut(refusal) {
        exchange.cut();
        refuse(refusal);
      },
    };
    try {
      await this.open.add(open);
      const message = { id: REQUEST_ID, method, params: { ...params, _meta } };
      await this.transport.serveChecked(open.authenticated, exchange, message);
    } catch (error) {
      refuse(error);
    } finally {
      this.open.delete(open);
    }
  }
}
