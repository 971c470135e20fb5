import { setTimeout as sleep } from 'node:timers/promises';
import { type JsonObject, METHODS } from '@berth/contracts';
import { type ClientHost, ConnectedServer, type Opening, WebServer } from '@berth/mcp-client';
import type { RunningJail } from '../jails.ts';
import type { Destination } from '../supervisor/messages.ts';
import { portHandler } from './port-handler.ts';
import type { ProcessCall } from './process-call.ts';
import { StdioConnection } from './stdio-connection.ts';

const MOST_PORTS = 16;
/** A server may listen before it has set up its routes. */
const RETRY_MS = 500;

export interface LinkOptions {
  slug: string;
  /** For stdio, where the first request fixes the protocol revision for the life of the process. */
  opening: Opening;
  roots: JsonObject[];
  mostBytes: number;
  host: ClientHost;
  /** Receives the standard output that is not MCP. */
  onStray(text: string): void;
  /** A port does not speak MCP. That is not yet a failure: the program may listen for other reasons, such as a dashboard. */
  onProblem(problem: string): void;
}

/** Finds a program's MCP server, on its standard input or on a port, whichever answers first. */
export class ServerLink {
  readonly #found = Promise.withResolvers<ConnectedServer | WebServer>();
  readonly #stdio: StdioConnection;
  readonly #host: ClientHost;
  #server: ConnectedServer | WebServer | undefined;
  #isSearching = true;
  #gaveRoots = false;
  #ports = 0;

  constructor(
    private readonly jail: RunningJail,
    private readonly options: LinkOptions,
  ) {
    const { slug, opening, roots, mostBytes } = options;
    this.#host = { ...options.host, roots: () => ((this.#gaveRoots = roots.length > 0), roots) };
    this.#stdio = new StdioConnection(jail.stdio, mostBytes, (text) => options.onStray(text));
    ConnectedServer.open(this.#stdio, slug, this.#host, opening).then(
      this.#found.resolve,
      this.#found.reject,
    );
    void jail.exited.then(() => (this.#isSearching = false));
  }

  /** Resolves when all of its standard output has been read. */
  get ended(): Promise<void> {
    return this.#stdio.ended;
  }

  get isHttp(): boolean {
    return this.#server instanceof WebServer;
  }

  /** Rejects if the server answers with an error. It never settles if the program ends first. */
  async open(): Promise<void> {
    const server = await this.#found.promise.finally(() => (this.#isSearching = false));
    if (this.#gaveRoots) await (server instanceof WebServer ? await server.opened : server).settle();
    this.#server = server;
  }

  async tryPort(at: Destination): Promise<void> {
    if (++this.#ports > MOST_PORTS) return;
    const handler = portHandler(this.jail, at, this.options.mostBytes);
    while (this.#isSearching) {
      const server = new WebServer(handler, this.options.slug, this.#host);
      try {
        await server.opened;
        return this.#found.resolve(server);
      } catch (error) {
        if (this.#isSearching) this.options.onProblem(`on port ${at.port}: ${(error as Error).message}`);
        await sleep(RETRY_MS);
      }
    }
  }

  async handle(call: ProcessCall): Promise<JsonObject> {
    const server = this.#server as ConnectedServer | WebServer;
    if (server instanceof WebServer) return await server.handle(call, call.isModern);
    const result = await server.handle(call);
    return call.method === METHODS.manifest ? { ...result, modern_stdio: server.isModern } : result;
  }
}
