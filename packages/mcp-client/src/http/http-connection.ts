import { type Connection, parseMessages, type RpcMessage, type SendOptions } from '../protocol/connection.ts';
import { isRefusal, NoReply, SessionGone } from '../protocol/failures.ts';
import type { ClientHost } from '../protocol/host.ts';
import type { Endpoint, SessionConnection } from './endpoint.ts';
import { isEventStream, modernHeaders } from './messages.ts';
import { readResuming, type Resumption } from './resumable-stream.ts';

const CLOSE_TIMEOUT_MS = 2000;
/** How long a stream may stay open after its answer. Some servers never end one. */
const LINGER_MS = 1000;
const SESSION = 'mcp-session-id';

/** A request that waits for its answer, which may come on any stream. */
interface Waiting extends PromiseWithResolvers<void> {
  method: string;
  isAnswered: boolean;
}

/**
 * Streamable HTTP, of either era. The SDK's transport is not used: it rounds large numbers, refuses a message
 * with a null in it, and takes about 60 ms and 4 MB of heap to load in each sandbox. Tests hold this one to it.
 */
export class HttpConnection implements SessionConnection {
  readonly isHttp = true;
  onMessage: Connection['onMessage'] = () => {};
  readonly #session: Record<string, string> = {};
  readonly #open = new Set<AbortController>();
  readonly #waiting = new Map<string, Waiting>();
  /** Resolves when the session's own stream has ended for good. */
  #ownStream: Promise<void> | undefined;
  #shouldListen = false;
  #isClosed = false;

  constructor(
    private readonly endpoint: Endpoint,
    private readonly host: ClientHost,
  ) {}

  get hasSession(): boolean {
    return SESSION in this.#session;
  }

  async send(message: RpcMessage, { abandoned, headers }: SendOptions = {}): Promise<void> {
    if (this.#isClosed) throw new NoReply('The connection to the server has been closed.');
    // Without a session, an open stream can tie up a server that shares one transport among its requests.
    const needsStream = message.method === 'resources/subscribe' && !this.#ownStream;
    if (this.#shouldListen || needsStream) this.#listen();
    await this.#whileOpen(async (controller) => {
      void abandoned?.then(() => controller.abort());
      const json = { ...modernHeaders(message), ...headers, 'content-type': 'application/json' };
      const post = () => this.#fetch('POST', json, controller.signal, JSON.stringify(message));
      if (message.id === undefined || !message.method) return await (await post()).body?.cancel();
      await this.#request(message, post, controller);
    });
    if (message.method === 'notifications/initialized' && this.hasSession) this.#listen();
  }

  async close(): Promise<void> {
    if (this.#isClosed) return;
    this.#isClosed = true;
    for (const controller of this.#open) controller.abort();
    if (!this.hasSession) return;
    await this.#fetch('DELETE', {}, AbortSignal.timeout(CLOSE_TIMEOUT_MS))
      .then((response) => response.body?.cancel())
      .catch(() => {});
  }

  async #request(
    { id, method = '' }: RpcMessage,
    post: () => Promise<Response>,
    controller: AbortController,
  ) {
    const waiting = { ...Promise.withResolvers<void>(), method, isAnswered: false };
    controller.signal.addEventListener('abort', () => waiting.resolve());
    this.#waiting.set(String(id), waiting);
    // An error about the HTTP request has no id, or one that the server made up.
    const hear = (heard: RpcMessage) =>
      this.#hear(heard.error && Number.isNaN(Number(heard.id ?? undefined)) ? { ...heard, id } : heard);
    try {
      const response = await post();
      const session = response.ok && method === 'initialize' && response.headers.get(SESSION);
      if (session) this.#session[SESSION] = session;
      if (isEventStream(response)) await this.#readStream(response, waiting, hear, controller);
      else await this.#readBody(response, id, waiting, hear);
    } finally {
      this.#waiting.delete(String(id));
    }
  }

  async #readBody(response: Response, id: unknown, waiting: Waiting, hear: Resumption['hear']) {
    const { status, ok } = response;
    const body = await response.text().catch((error: unknown) => {
      throw isRefusal(error) ? error : this.endpoint.endedEarly(waiting.method);
    });
    const messages = parseMessages(body);
    const isForRequest = messages.some((heard) => heard.error && heard.id === id);
    if (this.hasSession && [404, 410].includes(status) && !isForRequest)
      throw new SessionGone(waiting.method);
    // Revision 2026-07-28 gives JSON-RPC errors 400 and 404, and many servers give them 500.
    if (ok || status === 400 || (isForRequest && [404, 422, 500].includes(status))) messages.forEach(hear);
    // Some servers accept a request, and answer it on the session's own stream.
    if (status === 202 && this.#ownStream) await Promise.race([waiting.promise, this.#ownStream]);
    if (!waiting.isAnswered) throw this.endpoint.refusal(response, waiting.method, body);
  }

  async #readStream(
    response: Response,
    waiting: Waiting,
    hear: Resumption['hear'],
    controller: AbortController,
  ) {
    const { method } = waiting;
    let lingering: NodeJS.Timeout | undefined;
    const stream: Resumption = {
      hear: (heard) => {
        hear(heard);
        if (waiting.isAnswered) lingering ??= setTimeout(() => controller.abort(), LINGER_MS);
      },
      // It is an HTTP+SSE server that opens its stream for any method.
      onEndpoint: () => controller.abort(),
      reopen: () => this.#openStream(stream.lastEventId, controller.signal),
      isWanted: () => !waiting.isAnswered && stream.lastEventId !== undefined,
    };
    const cause = await readResuming(response, controller.signal, stream).catch((error: unknown) => error);
    clearTimeout(lingering);
    if (!waiting.isAnswered) throw isRefusal(cause) ? cause : this.endpoint.endedEarly(method, cause);
  }

  #hear(message: RpcMessage): void {
    const waiting = message.method === undefined && this.#waiting.get(String(message.id));
    if (waiting) {
      const version = waiting.method === 'initialize' && message.result?.protocolVersion;
      if (typeof version === 'string') this.#session['mcp-protocol-version'] = version;
      waiting.isAnswered = true;
      waiting.resolve();
    }
    this.onMessage(message);
  }

  /** The session's own stream belongs to no call. If it cannot be resumed, the next request opens another. */
  #listen(): void {
    this.#shouldListen = false;
    const listen = async ({ signal }: AbortController) => {
      const stream: Resumption = {
        hear: (heard) => this.#hear(heard),
        reopen: () => this.#openStream(stream.lastEventId, signal),
        isWanted: () => true,
      };
      await readResuming(await stream.reopen(), signal, stream);
    };
    const isNotOffered = (error: unknown) => error instanceof NoReply && (error.status ?? 500) < 409;
    this.#ownStream = this.host.outsideCalls(() =>
      this.#whileOpen(listen).catch((error: unknown) => void (this.#shouldListen = !isNotOffered(error))),
    );
  }

  async #openStream(lastEventId: string | undefined, signal: AbortSignal): Promise<Response> {
    const headers = { accept: 'text/event-stream', ...(lastEventId && { 'last-event-id': lastEventId }) };
    const response = await this.#fetch('GET', headers, signal);
    if (isEventStream(response)) return response;
    throw this.endpoint.refusal(response, 'a request for its stream', await response.text());
  }

  async #whileOpen(work: (controller: AbortController) => Promise<void>): Promise<void> {
    const controller = new AbortController();
    this.#open.add(controller);
    await work(controller).finally(() => this.#open.delete(controller));
  }

  #fetch(method: string, more: Record<string, string>, signal: AbortSignal, body?: string) {
    const headers = { accept: 'application/json, text/event-stream', ...this.#session, ...more };
    return this.endpoint.fetch({ method, headers, body, signal });
  }
}
