import { setTimeout as sleep } from 'node:timers/promises';
import { Pool } from 'undici';

export const CONNECTIONS = 32;
const JSON_HEADERS = { 'content-type': 'application/json', accept: 'application/json, text/event-stream' };

export interface Target {
  url: string;
  headers: Record<string, string>;
  meta: object | undefined;
}

export const INITIALIZE = {
  jsonrpc: '2.0',
  id: 0,
  method: 'initialize',
  params: { protocolVersion: '2025-11-25', capabilities: {}, clientInfo: { name: 'bench', version: '1' } },
};

export const modern = (url: string, headers: object = {}): Target => ({
  url,
  headers: {
    ...headers,
    'mcp-protocol-version': '2026-07-28',
    'mcp-method': 'tools/call',
    'mcp-name': 'echo',
  },
  meta: {
    'io.modelcontextprotocol/protocolVersion': '2026-07-28',
    'io.modelcontextprotocol/clientCapabilities': {},
  },
});

/** Opens a session of revision 2025-11-25. */
export async function inSession(url: string, authorization?: string): Promise<Target> {
  const headers: Record<string, string> = authorization ? { authorization } : {};
  const post = async (message: object) => {
    const response = await fetch(url, {
      method: 'POST',
      headers: { ...JSON_HEADERS, ...headers },
      body: JSON.stringify(message),
    });
    const text = await response.text();
    if (!response.ok) throw new Error(`${url} opened no session: ${text}`);
    return response;
  };
  headers['mcp-session-id'] = (await post(INITIALIZE)).headers.get('mcp-session-id') ?? '';
  headers['mcp-protocol-version'] = '2025-11-25';
  await post({ jsonrpc: '2.0', method: 'notifications/initialized' });
  return { url, headers, meta: undefined };
}

let lastId = 0;

/** Connections to one server's echo tool. */
export class Caller {
  readonly #pool: Pool;
  readonly #path: string;
  readonly #headers: Record<string, string>;

  constructor(
    private readonly target: Target,
    connections: number,
  ) {
    const { origin, pathname } = new URL(target.url);
    this.#pool = new Pool(origin, { connections });
    this.#path = pathname;
    this.#headers = { ...target.headers, ...JSON_HEADERS };
  }

  /** Resolves to the reply, and whether it is the right one. */
  async send(): Promise<{ reply: string; isRight: boolean }> {
    const id = ++lastId;
    const params = { name: 'echo', arguments: { text: `hello ${id}` }, _meta: this.target.meta };
    const body = JSON.stringify({ jsonrpc: '2.0', id, method: 'tools/call', params });
    const response = await this.#pool.request({
      method: 'POST',
      path: this.#path,
      headers: this.#headers,
      body,
    });
    const reply = await response.body.text();
    return { reply, isRight: reply.includes(`"text":"hello ${id}"`) };
  }

  /** Checks the reply, and resolves to its latency in milliseconds. */
  async time(): Promise<number> {
    const start = performance.now();
    const { reply, isRight } = await this.send();
    if (!isRight) throw new Error(`A wrong reply from ${this.target.url}: ${reply}`);
    return performance.now() - start;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.#pool.close();
  }
}

/** Calls the echo tool for a while. Resolves to each call's latency. */
export async function callEcho(
  target: Target,
  seconds: number,
  connections = CONNECTIONS,
  pauseMs = 0,
): Promise<number[]> {
  await using caller = new Caller(target, connections);
  const end = performance.now() + seconds * 1000;
  const latencies: number[] = [];
  const loop = async () => {
    while (performance.now() < end) {
      latencies.push(await caller.time());
      if (pauseMs > 0) await sleep(pauseMs);
    }
  };
  await Promise.all(Array.from({ length: connections }, loop));
  return latencies;
}

export async function callOnce(target: Target): Promise<number> {
  await using caller = new Caller(target, 1);
  return await caller.time();
}
