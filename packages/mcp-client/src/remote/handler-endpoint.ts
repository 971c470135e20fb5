import type { Endpoint, Init } from './address.ts';

export type FetchHandler = (request: Request) => Response | Promise<Response>;

/** Where a handler that is a whole web application usually mounts its server. */
const PATHS = ['/mcp', '/', '/api/mcp'];

/** A function in place of the network. */
export class HandlerEndpoint implements Endpoint {
  #path: string | undefined;

  constructor(
    private readonly handler: FetchHandler,
    private readonly paths = PATHS,
  ) {}

  async fetch(init: Init, place = ''): Promise<Response> {
    const length = init.body && { 'content-length': String(Buffer.byteLength(init.body)) };
    const headers = { host: 'localhost', ...init.headers, ...length };
    for (const path of this.#path ? [this.#path] : this.paths) {
      const response = await this.handler(
        new Request(new URL(place, `http://localhost${path}`), { ...init, headers }),
      );
      if (!(response instanceof Response))
        throw new TypeError("The server's fetch handler did not return a Response.");
      if (this.#path || response.status !== 404) {
        this.#path = path;
        return response;
      }
      await response.body?.cancel();
    }
    throw new Error(
      `The server's handler answers 404 at ${this.paths.join(', ')}. Serve MCP at one of them.`,
    );
  }

  refusal({ status }: Response, method: string, body = ''): Error {
    const problem = `The server's handler answered ${method} with HTTP ${status} and no MCP reply.`;
    return new Error(`${problem} ${body.slice(0, 200)}`.trimEnd());
  }
}
