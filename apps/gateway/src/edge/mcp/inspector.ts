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
import { UnsentReplies } from '../../core/unsent-replies.ts';
import { LiveServers } from '../../servers/live-servers.ts';
import type { AuthenticatedRequest } from './callers.ts';
import { Exchange } from './exchange.ts';
import { refusalAnswer, response } from './messages.ts';
import { ModernTransport } from './modern/modern-transport.ts';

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
    private readonly unsent: UnsentReplies,
  ) {}

  async call(
    by: Actor,
    project: OwnedProject,
    slug: string,
    call: InspectorCall,
    reply: FastifyReply,
  ): Promise<void> {
    const { method, params, version, replay_of, trace_id } = call;
    const live = await this.servers.named(project, slug);
    const server =
      (version ?? live.version) === live.version ? live : await this.servers.atVersion(live.route, version);
    if (!server) throw notFound(`"${slug}" has no version ${version}.`);

    const caller = callerOf(by, project);
    const authenticated: AuthenticatedRequest = {
      server,
      caller,
      dependsOn: by.dependsOn,
      expiresAt: Infinity,
      asOf: 0,
      inspection: { replayOf: replay_of, isTrial: server !== live },
    };
    const traceparent = trace_id && `00-${trace_id}-${randomBytes(8).toString('hex')}-01`;
    const _meta = { ...(isJsonObject(params._meta) && params._meta), ...META, traceparent };
    const { raw } = reply.hijack();
    const exchange = new Exchange(reply.request.raw, raw);
    exchange.onUnsent = () => this.unsent.count(raw, project.tenantId);
    exchange.headers['cache-control'] = 'no-store';
    await this.transport
      .serveChecked(authenticated, exchange, { id: REQUEST_ID, method, params: { ...params, _meta } })
      .catch((error: unknown) => {
        const refusal = asRefusal(error, this.telemetry.log);
        if (raw.headersSent)
          return exchange.answer(response(REQUEST_ID, refusalAnswer(refusal)), refusal.status);
        // A server's 401 is not the console's, which would take it for the end of its own login.
        const { status, headers, body } = problemAnswer(
          refusal.status === 401 ? new BerthError('refused_by_server', refusal.message) : refusal,
        );
        raw
          .writeHead(status, {
            ...headers,
            [TRACE_ID_HEADER]: exchange.headers[TRACE_ID_HEADER] ?? by.origin.traceId,
          })
          .end(body);
      });
  }
}
