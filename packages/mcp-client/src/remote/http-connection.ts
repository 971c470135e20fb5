import { McpError } from '@berth/mcp/runtime';
import type { Connection, RpcMessage, SendOptions } from '../protocol/connection.ts';
import type { ClientHost } from '../protocol/host.ts';
import { modernHeaders, readMessages } from '../protocol/http-messages.ts';
import type { Endpoint, RemoteConnection } from './address.ts';
import { NoStreamableHttp, RemoteFailure, SessionGone } from './failures.ts';

const CLOSE_TIMEOUT_MS = 2000;

/** Streamable HTTP, of either era. */
export class HttpConnection implements RemoteConnection {
  readonly isHttp = true;
  onMessage: Connection['onMessage'] = () => {};
  readonly #session: Record<string, string> = {};
  readonly #open = new Set<AbortController>();
  #shouldListen = false;
  #isClosed = false;

  constructor(
    private readonly endpoint: Endpoint,
    private readonly host: ClientHost,
  ) {}

  get hasSession(): boolean {
    return 'mcp-session-id' in this.#session;
  }

  async send(message: RpcMessage, { abandoned, headers }: SendOptions = {}): Promise<void> {
    if (this.#isClosed) throw new RemoteFailure('The connection to the remote server has been closed.');
    if (this.#shouldListen) this.#listen();
    await this.#whileOpen(async (controller) => {
      void abandoned?.then(() => controller.abort());
      await this.#post(message, { ...modernHeaders(message), ...headers }, controller);
    });
    if (message.method === 'notifications/initialized' && this.#session['mcp-session-id']) this.#listen();
  }

  async close(): Promise<void> {
    if (this.#isClosed) return;
    this.#isClosed = true;
    for (const controller of this.#open) controller.abort();
    if (!this.#session['mcp-session-id']) return;
    await this.#fetch('DELETE', {}, AbortSignal.timeout(CLOSE_TIMEOUT_MS))
      .then((response) => response.body?.cancel())
      .catch(() => {});
  }

  async #post(message: RpcMessage, headers: Record<string, string>, controller: AbortController) {
    const { id, method } = message;
    const json = { ...headers, 'content-type': 'application/json' };
    const response = await this.#fetch('POST', json, controller.signal, JSON.stringify(message));
    const { status, ok } = response;
    const session = ok && method === 'initialize' && response.headers.get('mcp-session-id');
    if (session) this.#session['mcp-session-id'] = session;
    if (id === undefined || !method) return await response.body?.cancel();

    // The specification says 404. The SDK's examples, and so many servers, say 400.
    const isGone = async () =>
      status === 404 || (status === 400 && /session/i.test(await response.clone().text()));
    if (this.#session['mcp-session-id'] && (await isGone())) throw new SessionGone(method);
    if (method === 'initialize' && (status === 404 || status === 405)) {
      await response.body?.cancel();
      throw new NoStreamableHttp(this.endpoint.refusal(response, method).message);
    }
    let isAnswered = false;
    // Revision 2026-07-28 gives JSON-RPC errors these two statuses.
    const mayAnswer = ok || status === 400 || status === 404;
    const body = await readMessages(response, controller.signal, (heard) => {
      if (!mayAnswer) return;
      if (heard.method !== undefined) return this.onMessage(heard);
      isAnswered = true;
      const version = method === 'initialize' && heard.result?.protocolVersion;
      if (typeof version === 'string') this.#session['mcp-protocol-version'] = version;
      // An error about the HTTP request has no id.
      this.onMessage({ ...heard, id });
    }).catch((error: unknown) => (error instanceof McpError ? Promise.reject(error) : ''));
    if (!isAnswered) throw this.endpoint.refusal(response, method, body);
  }

  /** The session's own stream belongs to no call. If it breaks, the next request opens another. */
  #listen(): void {
    this.#shouldListen = false;
    const listen = async ({ signal }: AbortController) => {
      const response = await this.#fetch('GET', { accept: 'text/event-stream' }, signal);
      if (!response.ok) return await response.body?.cancel();
      await readMessages(response, signal, (heard) => this.onMessage(heard));
      this.#shouldListen = true;
    };
    this.host.outsideCalls(() => void this.#whileOpen(listen).catch(() => (this.#shouldListen = true)));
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
