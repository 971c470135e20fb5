import { Endpoint, type Init } from './endpoint.ts';

export type FetchHandler = (request: Request) => Response | Promise<Response>;

/** Where a handler that is a whole web application usually mounts its server. */
const PATHS = ['/mcp', '/', '/api/mcp'];

/** A function in place of the network. */
export class HandlerEndpoint extends Endpoint {
  readonly subject = "The server's handler";
  protected readonly url = new URL('http://localhost');
  #isFound = false;

  constructor(
    private readonly handler: FetchHandler,
    private readonly paths = PATHS,
  ) {
    super();
  }

  override async fetch(init: Init, place?: string): Promise<Response> {
    if (this.#isFound) return await super.fetch(init, place);
    for (const path of this.paths) {
      this.url.pathname = path;
      const response = await super.fetch(init, place);
      this.#isFound = response.status !== 404;
      if (this.#isFound) return response;
      await response.body?.cancel();
    }
    throw new Error(`${this.subject} answers 404 at ${this.paths.join(', ')}. Serve MCP at one of them.`);
  }

  protected async send(url: URL, init: Init): Promise<Response> {
    const length = init.body && { 'content-length': String(Buffer.byteLength(init.body)) };
    const headers = { host: 'localhost', ...init.headers, ...length };
    const response = await this.handler(new Request(url, { ...init, headers }));
    if (response instanceof Response) return response;
    throw new TypeError("The server's fetch handler did not return a Response.");
  }
}
