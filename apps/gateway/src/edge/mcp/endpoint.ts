import { BerthError, isJsonObject, type JsonObject, type Settings } from '@berth/contracts';
import type { Telemetry } from '@berth/telemetry';
import { Inject, Injectable } from '@nestjs/common';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { Trace } from '../../calls/steps/trace.ts';
import { SETTINGS, TELEMETRY } from '../../core/dependencies.ts';
import { MANAGEMENT_PATH } from '../../core/paths.ts';
import { asRefusal } from '../../core/problems.ts';
import { Challenges } from '../oauth/challenges.ts';
import { type Address, type AuthenticatedRequest, Callers, routeAt, requireSameAccess } from './callers.ts';
import { classify } from './classify.ts';
import { admitOrigin, MCP_METHODS } from './cors.ts';
import { Exchange } from './exchange.ts';
import { SessionTransport } from './legacy/session-transport.ts';
import { SESSION_PARAMETER, SseTransport } from './legacy/sse-transport.ts';
import { refusalAnswer, type RequestId, response } from './messages.ts';
import { ModernTransport } from './modern/modern-transport.ts';
import { type OpenRequest, OpenRequests } from './open-requests.ts';
import { RefusedRequests } from './refused-requests.ts';
import { MODERN_VERSION } from './versions.ts';

declare module 'fastify' {
  interface FastifyRequest {
    authenticated?: AuthenticatedRequest;
  }
}

function idOf(body: unknown): RequestId | null {
  const id = isJsonObject(body) ? body.id : undefined;
  return typeof id === 'string' || typeof id === 'number' ? id : null;
}

@Injectable()
export class McpEndpoint {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    @Inject(TELEMETRY) private readonly telemetry: Telemetry,
    private readonly callers: Callers,
    private readonly modern: ModernTransport,
    private readonly legacy: SessionTransport,
    private readonly sse: SseTransport,
    private readonly open: OpenRequests,
    private readonly refused: RefusedRequests,
    private readonly challenges: Challenges,
    private readonly trace: Trace,
  ) {}

  mountOn(fastify: FastifyInstance): void {
    fastify.decorateRequest('authenticated');
    for (const url of ['/mcp/:tenant/:project/:server', '/mcp/:tenant', MANAGEMENT_PATH])
      this.#mount(fastify, url);
  }

  #mount(fastify: FastifyInstance, url: string): void {
    fastify.route<{ Params: Address }>({
      method: [...MCP_METHODS, 'PUT', 'PATCH'],
      url,
      exposeHeadRoute: false,
      config: { permission: 'self' },
      // Runs before the body is read, so that an unauthenticated caller cannot make us buffer one.
      onRequest: async (request, reply) => {
        admitOrigin(request.raw, reply.raw, this.settings);
        if (request.method !== 'OPTIONS')
          request.authenticated = await this.callers.identify(routeAt(request.params), request.raw);
      },
      errorHandler: (error, request, reply) =>
        this.#refuse(error, request, new Exchange(request.raw, reply.hijack().raw)),
      handler: (request, reply) => void this.#serve(request, new Exchange(request.raw, reply.hijack().raw)),
    });
  }

  async #serve(request: FastifyRequest, exchange: Exchange): Promise<void> {
    const { authenticated, method, body } = request;
    if (!authenticated) return exchange.end(204);
    const open: OpenRequest = {
      authenticated,
      exchange,
      cut: (refusal) => {
        exchange.cut();
        this.#refuse(refusal, request, exchange);
      },
    };
    try {
      const turn = this.#register(open, body);
      if (turn) await turn;
      if (this.callers.mayBeOutdated(authenticated))
        requireSameAccess(authenticated, await this.callers.again(authenticated, request.raw));
      await (method === 'POST'
        ? this.#post(authenticated, exchange, body, (request.query as JsonObject)[SESSION_PARAMETER])
        : this.#other(authenticated, exchange, method));
    } catch (error) {
      this.#refuse(
        authenticated.access ? await this.challenges.stepUp(error, authenticated.access) : error,
        request,
        exchange,
      );
    } finally {
      this.open.delete(open);
    }
  }

  #register(open: OpenRequest, body: unknown): Promise<void> | undefined {
    try {
      return this.open.add(open);
    } catch (error) {
      throw this.trace.recordRefusal(open.authenticated, body, error);
    }
  }

  #post(
    authenticated: AuthenticatedRequest,
    exchange: Exchange,
    body: unknown,
    sseSession: unknown,
  ): Promise<void> | void {
    if (body === undefined)
      throw new BerthError('invalid_json', 'The body is empty. Send a JSON-RPC message.');
    if (!sseSession && !exchange.accepts.json && !exchange.accepts.stream) {
      throw new BerthError('not_acceptable', 'Accept must allow application/json or text/event-stream.');
    }
    const route = classify(body, exchange.header('mcp-protocol-version'), exchange.header('mcp-method'));
    if (route.kind === 'legacy')
      return sseSession
        ? this.sse.post(authenticated, exchange, sseSession, body)
        : this.legacy.post(authenticated, exchange, body);
    if (route.kind === 'reject') {
      const { code, message, data, httpStatus } = route;
      return exchange.answer(response(idOf(body), { error: { code, message, data } }), httpStatus);
    }
    return route.kind === 'modern'
      ? this.modern.serve(authenticated, exchange, route.message)
      : exchange.end();
  }

  #other(authenticated: AuthenticatedRequest, exchange: Exchange, method: string): Promise<void> {
    const isModern = exchange.header('mcp-protocol-version') === MODERN_VERSION;
    const hasSession = !isModern && exchange.header('mcp-session-id');
    // `*/*` does not count: a browser or curl sends it, and should get the message that explains this URL.
    const wantsEvents = exchange.header('accept')?.toLowerCase().includes('text/event-stream');
    if (method === 'GET' && !isModern && !hasSession && wantsEvents)
      return this.sse.open(authenticated, exchange);
    if (hasSession && method === 'GET') return this.legacy.listen(authenticated, exchange);
    if (hasSession && method === 'DELETE') return this.legacy.endSession(authenticated, exchange);
    exchange.headers.allow = 'POST';
    throw new BerthError(
      'method_not_allowed',
      'This is an MCP endpoint: POST JSON-RPC to it. GET and DELETE need an Mcp-Session-Id.',
    );
  }

  #refuse(error: unknown, request: FastifyRequest, exchange: Exchange): void {
    const refusal = asRefusal(error, this.telemetry.log, request);
    const route = routeAt(request.params as Address);
    this.refused.note(route, request.authenticated, exchange, refusal);
    Object.assign(
      exchange.headers,
      this.challenges.headers(refusal, route, request.raw, request.authenticated?.server),
    );
    exchange.answer(response(idOf(request.body), refusalAnswer(refusal)), refusal.status);
  }
}
