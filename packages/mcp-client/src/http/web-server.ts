import type { JsonObject } from '@berth/mcp/runtime';
import { ConnectedServer } from '../protocol/connected-server.ts';
import { neverRan } from '../protocol/failures.ts';
import type { ClientCall, ClientHost } from '../protocol/host.ts';
import { type FetchHandler, HandlerEndpoint } from './handler-endpoint.ts';
import { HttpConnection } from './http-connection.ts';
import { openOverHttp } from './open.ts';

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
  async handle(call: ClientCall, isModern = true, isRepeat = false): Promise<JsonObject> {
    const main = await this.#main;
    const opening =
      isModern || !main.isModern
        ? this.#main
        : (this.#forLegacy ??= this.host.outsideCalls(() => this.#openSession(main)));
    try {
      return await (await opening).handle(call);
    } catch (error) {
      if (isRepeat || !neverRan(error, call.method)) throw error;
      if (opening === this.#forLegacy) this.#forLegacy = undefined;
      else if (opening === this.#main)
        this.#main = this.host.outsideCalls(() => this.#open().catch(() => main));
      return await this.handle(call, isModern, true);
    }
  }

  #open(): Promise<ConnectedServer> {
    const { handler, slug, host } = this;
    const olderEndpoint = new HandlerEndpoint(handler, ['/sse']);
    return openOverHttp({ slug, host, endpoint: new HandlerEndpoint(handler), olderEndpoint });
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
