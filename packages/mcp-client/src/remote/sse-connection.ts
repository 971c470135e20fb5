import type { Connection, RpcMessage, SendOptions } from '../protocol/connection.ts';
import type { ClientHost } from '../protocol/host.ts';
import { readMessages } from '../protocol/http-messages.ts';
import type { Endpoint, RemoteConnection } from './address.ts';
import { RemoteFailure, SessionGone } from './failures.ts';

/** The HTTP+SSE transport of 2024-11-05: one stream is the session, and names the place to post to. */
export class SseConnection implements RemoteConnection {
  readonly isHttp = true;
  readonly hasSession = true;
  onMessage: Connection['onMessage'] = () => {};
  readonly #controller = new AbortController();
  /** Each is told whether its reply came. */
  readonly #waiting = new Map<unknown, (isAnswered: boolean) => void>();
  #place: Promise<string> | undefined;
  #hasEnded = false;

  constructor(
    private readonly endpoint: Endpoint,
    private readonly host: ClientHost,
  ) {}

  async send(message: RpcMessage, { abandoned }: SendOptions = {}): Promise<void> {
    const { id, method = '' } = message;
    if (method === 'server/discover')
      throw new RemoteFailure('This transport is older than server/discover.');
    // The stream outlasts the call that opens it, and what comes on it is not that call's.
    const place = await (this.#place ??= this.host.outsideCalls(() => this.#open()));
    if (this.#hasEnded) throw new SessionGone(method);
    const reply = Promise.withResolvers<boolean>();
    const isRequest = id !== undefined && method !== '';
    if (isRequest) this.#waiting.set(id, reply.resolve);
    else reply.resolve(true);
    void abandoned?.then(() => reply.resolve(true));
    try {
      const headers = { 'content-type': 'application/json' };
      const response = await this.endpoint.fetch(
        { method: 'POST', headers, body: JSON.stringify(message) },
        place,
      );
      await response.body?.cancel();
      if (response.status === 404) throw new SessionGone(method);
      if (!response.ok) throw this.endpoint.refusal(response, method);
      if (!(await reply.promise))
        throw new RemoteFailure(
          `The remote server ended its stream before it had answered ${method}, which may have partly run.`,
        );
    } finally {
      if (isRequest) this.#waiting.delete(id);
    }
  }

  async close(): Promise<void> {
    this.#controller.abort();
  }

  #open(): Promise<string> {
    const place = Promise.withResolvers<string>();
    void this.#read(place.resolve)
      .catch(place.reject)
      .finally(() => {
        this.#hasEnded = true;
        for (const settle of this.#waiting.values()) settle(false);
      });
    return place.promise;
  }

  async #read(onPlace: (place: string) => void): Promise<never> {
    const { signal } = this.#controller;
    const response = await this.endpoint.fetch({ headers: { accept: 'text/event-stream' }, signal });
    const hear = (message: RpcMessage) => {
      this.onMessage(message);
      if (message.method === undefined) this.#waiting.get(message.id)?.(true);
    };
    await (response.ok ? readMessages(response, signal, hear, onPlace) : response.body?.cancel());
    throw this.endpoint.refusal(response, 'initialize');
  }
}
