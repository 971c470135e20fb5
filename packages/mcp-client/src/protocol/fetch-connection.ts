import type { Connection, RpcMessage, SendOptions } from './connection.ts';
import { modernHeaders, readMessages } from './http-messages.ts';

export type FetchHandler = (request: Request) => Response | Promise<Response>;

/** Where a handler that is a whole web application usually mounts its server. */
const PATHS = ['/mcp', '/', '/api/mcp'];

/** The server turned a request away unread. */
export class SessionEnded extends Error {
  constructor(readonly method: string) {
    super(`The server had ended its session when it was sent ${method}.`);
  }
}

/** Streamable HTTP, with a function in place of the network. */
export class FetchConnection implements Connection {
  readonly isHttp = true;
  onMessage: Connection['onMessage'] = () => {};
  readonly #headers: Record<string, string> = {
    host: 'localhost',
    accept: 'application/json, text/event-stream',
  };
  #path: string | undefined;

  constructor(private readonly handler: FetchHandler) {}

  get hasSession(): boolean {
    return 'mcp-session-id' in this.#headers;
  }

  async send(message: RpcMessage, { abandoned, headers }: SendOptions = {}): Promise<void> {
    const controller = new AbortController();
    void abandoned?.then(() => controller.abort());
    const response = await this.#post(message, headers, controller.signal);
    if (this.hasSession && response.status === 404) {
      await response.body?.cancel();
      throw new SessionEnded(message.method ?? '');
    }
    const session = response.headers.get('mcp-session-id');
    if (session) this.#headers['mcp-session-id'] = session;
    if (message.method === 'notifications/initialized' && this.#headers['mcp-session-id'])
      // A server need not offer it, and it breaks when the server ends.
      this.#listen().catch(() => {});

    let answered = message.id === undefined || !message.method;
    const text = await readMessages(response, controller.signal, (heard) => {
      const isReply = heard.method === undefined;
      answered ||= isReply;
      const version = message.method === 'initialize' && heard.result?.protocolVersion;
      if (typeof version === 'string') this.#headers['mcp-protocol-version'] = version;
      // An error about the HTTP request has no id.
      this.onMessage(isReply ? { ...heard, id: message.id } : heard);
    });
    if (answered) return;
    throw new Error(
      `The server's handler answered ${message.method} with HTTP ${response.status} and no MCP reply. ${text.slice(0, 200)}`.trimEnd(),
    );
  }

  async #post(message: RpcMessage, more: SendOptions['headers'], signal: AbortSignal): Promise<Response> {
    const body = JSON.stringify(message);
    const headers = {
      ...this.#headers,
      ...modernHeaders(message),
      ...more,
      'content-type': 'application/json',
      'content-length': String(Buffer.byteLength(body)),
    };
    for (const path of this.#path ? [this.#path] : PATHS) {
      const response = await this.handler(
        new Request(`http://localhost${path}`, { method: 'POST', headers, body, signal }),
      );
      if (!(response instanceof Response))
        throw new TypeError("The server's fetch handler did not return a Response.");
      if (!this.#path && response.status === 404) {
        await response.body?.cancel();
        continue;
      }
      this.#path = path;
      return response;
    }
    throw new Error(`The server's handler answers 404 at ${PATHS.join(', ')}. Serve MCP at one of them.`);
  }

  /** A server with sessions sends what belongs to no request on this stream, if it offers one. */
  async #listen(): Promise<void> {
    const response = await this.handler(
      new Request(`http://localhost${this.#path}`, { headers: this.#headers }),
    );
    if (response.ok) await readMessages(response, undefined, (heard) => this.onMessage(heard));
  }
}
