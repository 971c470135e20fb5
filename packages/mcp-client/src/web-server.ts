import type { JsonObject } from '@berth/mcp/runtime';
import { ConnectedServer } from './protocol/connected-server.ts';
import type { ClientCall, ClientHost } from './protocol/host.ts';
import { SessionGone } from './remote/failures.ts';
import { type FetchHandler, HandlerEndpoint } from './remote/handler-endpoint.ts';
import { HttpConnection } from './remote/http-connection.ts';
import { SseConnection } from './remote/sse-connection.ts';

/** A web application that serves MCP at one of the usual paths, over Streamable HTTP or the older HTTP+SSE. */
export class WebServer {
  #main: Promise<ConnectedServer>;
  #forLegacy: Promise<ConnectedServer> | undefined;

  constructor(
    private readonly handler: FetchHandler,
    private readonly slug: string,
    private readonly host: ClientHost,
  ) {
    this.#main = this.#open();
  }

  /** Rejects if it serves no MCP. */
  get opened(): Promise<ConnectedServer> {
    return this.#main;
  }

  /** A server of both eras may have tools that work only in a session, so a 2025 client's calls go through one. */
  async handle(call: ClientCall, isModern: boolean, isRepeat = false): Promise<JsonObject> {
    const main = await this.#main;
    const opening =
      isModern || !main.isModern
        ? this.#main
        : (this.#forLegacy ??= this.host.outsideCalls(() => this.#openSession(main)));
    try {
      return await (await opening).handle(call);
    } catch (error) {
      if (isRepeat || !(error instanceof SessionGone && error.method === call.method)) throw error;
      if (opening === this.#forLegacy) this.#forLegacy = undefined;
      else if (opening === this.#main)
        this.#main = this.host.outsideCalls(() => this.#open().catch(() => main));
      return await this.handle(call, isModern, true);
    }
  }

  async #open(): Promise<ConnectedServer> {
    const { handler, slug, host } = this;
    try {
      return await ConnectedServer.open(new HttpConnection(new HandlerEndpoint(handler), host), slug, host);
    } catch (error) {
      const older = new SseConnection(new HandlerEndpoint(handler, ['/sse']), host);
      return await ConnectedServer.open(older, slug, host).catch(() => Promise.reject(error));
    }
  }

  /** Without a session, the newer era is the only one in which the server can ask questions. */
  async #openSession(otherwise: ConnectedServer): Promise<ConnectedServer> {
    const connection = new HttpConnection(new HandlerEndpoint(this.handler), this.host);
    const server = await ConnectedServer.open(connection, this.slug, this.host, 'legacy').catch(
      () => undefined,
    );
    return server && connection.hasSession ? server : otherwise;
  }
}
