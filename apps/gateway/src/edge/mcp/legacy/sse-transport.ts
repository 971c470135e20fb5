import type { Cluster } from '@berth/cluster';
import type { Settings } from '@berth/contracts';
import { Inject, Injectable } from '@nestjs/common';
import { RateLimits } from '../../../calls/rate-limits.ts';
import { requireAccess } from '../../../servers/who-may-use.ts';
import { CLUSTER, SETTINGS } from '../../../core/dependencies.ts';
import { serverPath } from '../../../core/paths.ts';
import type { AuthenticatedRequest } from '../callers.ts';
import type { Exchange } from '../exchange.ts';
import { checkBatch, isInitialize, type Message, negotiate, SessionMessages } from './messages.ts';
import { readNegotiated, writeNegotiated } from './negotiation.ts';
import { type Session, Sessions } from './sessions.ts';
import { SessionStreams } from './streams/session-streams.ts';
import { SseReplyChannel } from './streams/sse-reply-channel.ts';

export const SESSION_PARAMETER = 'sessionId';
const UNTIL_INITIALIZED = writeNegotiated('2024-11-05', {});

/** The HTTP+SSE transport of 2024-11-05: a GET opens the session, and every reply comes on that stream. */
@Injectable()
export class SseTransport {
  /** The pending POSTs on this gateway, each with its session's id. */
  readonly #unanswered = new Map<Promise<void>, string>();

  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    @Inject(CLUSTER) private readonly cluster: Cluster,
    private readonly rateLimits: RateLimits,
    private readonly sessions: Sessions,
    private readonly messages: SessionMessages,
    private readonly streams: SessionStreams,
  ) {}

  async open(authenticated: AuthenticatedRequest, exchange: Exchange): Promise<void> {
    exchange.requireStream();
    requireAccess(authenticated.caller, authenticated.server);
    await this.rateLimits.countControl(authenticated.server, authenticated.caller);
    const { session, header } = this.sessions.begin(authenticated, UNTIL_INITIALIZED);
    // No host: clients refuse an endpoint on another origin than the one that they used.
    const { pathname } = new URL(this.settings.publicUrl + serverPath(authenticated.server.route));
    await this.streams.serve(authenticated, exchange, session, {
      start: `event: endpoint\ndata: ${pathname}?${SESSION_PARAMETER}=${header}\n\n`,
      drain: () => void this.#closeOnceAnswered(session),
    });
    if (!(await this.sessions.stateOf(session.id)).negotiated) return;
    await this.sessions.end(session);
    await this.streams.close(session);
  }

  async post(
    authenticated: AuthenticatedRequest,
    exchange: Exchange,
    sessionId: unknown,
    given: unknown,
  ): Promise<void> {
    const body = given as Message | Message[];
    let session = await this.sessions.resume(authenticated, typeof sessionId === 'string' ? sessionId : '');
    if (Array.isArray(body)) checkBatch(session, body);
    if (isInitialize(body)) {
      const negotiated = negotiate(body);
      await this.sessions.change(session, () => ({ negotiated }));
      session = { ...session, ...readNegotiated(negotiated) };
    }
    exchange.end();
    const channel = new SseReplyChannel(exchange, session, this.cluster.bus);
    const answered = this.messages
      .receiveAll(authenticated, session, channel, [body].flat())
      .then((responses) => responses.forEach((response) => channel.request(response)));
    this.#unanswered.set(answered, session.id);
    await answered.finally(() => this.#unanswered.delete(answered));
  }

  /** Results and handles can arrive only on the stream. It is closed through the bus, so that they arrive first. */
  async #closeOnceAnswered(session: Session): Promise<void> {
    await Promise.allSettled(
      [...this.#unanswered].flatMap(([answered, id]) => (id === session.id ? [answered] : [])),
    );
    await this.streams.close(session);
  }
}
