import type { Connection, RpcMessage, SendOptions } from '../protocol/connection.ts';
import { SessionGone } from '../protocol/failures.ts';
import type { ClientHost } from '../protocol/host.ts';
import type { Endpoint, SessionConnection } from './endpoint.ts';
import { isEventStream, readEvents } from './messages.ts';

/** A server of the newer transport may open a stream too, and say nothing on it. */
const ENDPOINT_MS = 3000;

/** The HTTP+SSE transport of 2024-11-05: one stream is the session, and names the place to post to. */
export class SseConnection implements SessionConnection {
  readonly isHttp = true;
  readonly hasSession = true;
  onMessage: Connection['onMessage'] = () => {};
  readonly #controller = new AbortController();
  /** Each is told whether its reply came. */
  readonly #waiting = new Map<string, (isAnswered: boolean) => void>();
  #place: Promise<string> | undefined;
  #hasEnded = false;
  /** Whether the server has shown that it speaks this transport. */
  isRecognised = false;

  constructor(
    private readonly endpoint: Endpoint,
    private readonly host: ClientHost,
  ) {}

  async send(message: RpcMessage, { abandoned }: SendOptions = {}): Promise<void> {
    const { id, method = '' } = message;
    // The stream outlasts the call that opens it, and what comes on it is not that call's.
    const place = await (this.#place ??= this.host.outsideCalls(() => this.#open()));
    if (this.#hasEnded) throw new SessionGone(method);
    const reply = Promise.withResolvers<boolean>();
    const isRequest = id !== undefined && method !== '';
    if (isRequest) this.#waiting.set(String(id), reply.resolve);
    else reply.resolve(true);
    void abandoned?.then(() => reply.resolve(true));
    try {
      const headers = { 'content-type': 'application/json' };
      const response = await this.endpoint.fetch(
        { method: 'POST', headers, body: JSON.stringify(message) },
        place,
      );
      const body = await response.text();
      if ([404, 410].includes(response.status)) throw new SessionGone(method);
      if (!response.ok) throw this.endpoint.refusal(response, method, body);
      if (!(await reply.promise)) throw this.endpoint.endedEarly(method);
    } finally {
      if (isRequest) this.#waiting.delete(String(id));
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
    const headers = { accept: 'text/event-stream' };
    const response = await this.endpoint.fetch({ method: 'GET', headers, signal });
    if (!isEventStream(response)) throw this.endpoint.refusal(response, 'initialize', await response.text());
    const silence = setTimeout(() => this.#controller.abort(), ENDPOINT_MS);
    await readEvents(response, signal, {
      hear: (message) => {
        this.onMessage(message);
        if (message.method === undefined) this.#waiting.get(String(message.id))?.(true);
      },
      onEndpoint: (place) => {
        clearTimeout(silence);
        this.isRecognised = true;
        onPlace(place);
      },
    }).finally(() => clearTimeout(silence));
    throw this.endpoint.endedEarly('initialize');
  }
}
