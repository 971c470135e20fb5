import { invalid, isJsonObject } from '@berth/contracts';
import { Injectable } from '@nestjs/common';
import { RateLimits } from '../../../calls/rate-limits.ts';
import { requireAccess } from '../../../servers/who-may-use.ts';
import type { AuthenticatedRequest } from '../callers.ts';
import type { Exchange } from '../exchange.ts';
import type { RpcRequest } from '../messages.ts';
import { LEGACY_VERSIONS } from '../versions.ts';
import { checkBatch, isInitialize, isRequest, type Message, negotiate, SessionMessages } from './messages.ts';
import { type Session, Sessions } from './sessions.ts';
import { BufferedStreams } from './streams/buffered-streams.ts';
import { CallStream, type StreamRequest } from './streams/call-stream.ts';
import { Resumption } from './streams/resumption.ts';
import { SessionStreams } from './streams/session-streams.ts';

function streamRequest({ id, params }: Message): StreamRequest {
  const progressToken = isJsonObject(params?._meta) ? params._meta.progressToken : undefined;
  return { requestId: id, progressToken: progressToken as StreamRequest['progressToken'] };
}

/** Streamable HTTP as the 2025 revisions have it: a session begins with `initialize`, and its streams can be resumed. */
@Injectable()
export class SessionTransport {
  constructor(
    private readonly rateLimits: RateLimits,
    private readonly sessions: Sessions,
    private readonly messages: SessionMessages,
    private readonly kept: BufferedStreams,
    private readonly resumption: Resumption,
    private readonly streams: SessionStreams,
  ) {}

  async post(authenticated: AuthenticatedRequest, exchange: Exchange, given: unknown): Promise<void> {
    const body = given as Message | Message[];
    if (isInitialize(body)) return await this.#initialize(authenticated, exchange, body);
    const session = await this.#sessionOf(authenticated, exchange);
    if (!Array.isArray(body)) return await this.#serve(authenticated, exchange, session, body);
    checkBatch(session, body);
    using stream = new CallStream(exchange, session, {}, this.kept);
    stream.finish(await this.messages.receiveAll(authenticated, session, stream, body), true);
  }

  async listen(authenticated: AuthenticatedRequest, exchange: Exchange): Promise<void> {
    const session = await this.#sessionOf(authenticated, exchange);
    exchange.requireStream();
    requireAccess(authenticated.caller, authenticated.server);
    await this.rateLimits.countControl(authenticated.server, authenticated.caller);
    const lastEventId = exchange.header('last-event-id');
    await (lastEventId
      ? this.resumption.resume(authenticated, exchange, session, lastEventId)
      : this.streams.serve(authenticated, exchange, session));
  }

  async endSession(authenticated: AuthenticatedRequest, exchange: Exchange): Promise<void> {
    const session = await this.#sessionOf(authenticated, exchange);
    await this.sessions.end(session);
    await this.streams.close(session);
    exchange.end(200);
  }

  #sessionOf(authenticated: AuthenticatedRequest, exchange: Exchange): Promise<Session> {
    const header = exchange.header('mcp-session-id');
    if (!header)
      throw invalid(
        'The Mcp-Session-Id header is missing. Send initialize first, or use revision 2026-07-28.',
      );
    const version = exchange.header('mcp-protocol-version');
    if (version !== undefined && !LEGACY_VERSIONS.includes(version)) {
      throw invalid(`A session's MCP-Protocol-Version must be one of ${LEGACY_VERSIONS.join(', ')}.`);
    }
    return this.sessions.resume(authenticated, header);
  }

  async #initialize(
    authenticated: AuthenticatedRequest,
    exchange: Exchange,
    message: RpcRequest,
  ): Promise<void> {
    const { session, header } = this.sessions.begin(authenticated, negotiate(message));
    // Set before the call, because a slow start may send the headers early. A refusal removes it.
    exchange.headers['mcp-session-id'] = header;
    await this.#serve(authenticated, exchange, session, message).finally(
      () => delete exchange.headers['mcp-session-id'],
    );
  }

  async #serve(
    authenticated: AuthenticatedRequest,
    exchange: Exchange,
    session: Session,
    message: Message,
  ): Promise<void> {
    using stream = new CallStream(exchange, session, streamRequest(message), this.kept);
    const answer = await this.messages.receive(authenticated, session, stream, message);
    // A request that was cancelled gets no response, and only a stream can end without one.
    if (!answer && isRequest(message)) exchange.openStream();
    stream.finish(answer ? [answer] : [], false);
  }
}
