import { Pool } from 'undici';

export const CONNECTIONS = 32;

export interface Target {
  url: string;
  headers: Record<string, string>;
  meta: object | undefined;
}

export const MODERN_CALLS = {
  headers: { 'mcp-protocol-version': '2026-07-28', 'mcp-method': 'tools/call', 'mcp-name': 'echo' },
  meta: {
    'io.modelcontextprotocol/protocolVersion': '2026-07-28',
    'io.modelcontextprotocol/clientCapabilities': {},
  },
};

/** Calls the echo tool for a while, checking every reply. Resolves to each call's latency in milliseconds. */
export async function callEcho(
  target: Target,
  seconds: number,
  connections = CONNECTIONS,
): Promise<number[]> {
  const { origin, pathname: path } = new URL(target.url);
  const pool = new Pool(origin, { connections });
  const headers = {
    ...target.headers,
    'content-type': 'application/json',
    accept: 'application/json, text/event-stream',
  };
  const end = performance.now() + seconds * 1000;
  const latencies: number[] = [];
  let lastId = 0;

  const caller = async () => {
    for (let start = performance.now(); start < end; start = performance.now()) {
      const id = ++lastId;
      const params = { name: 'echo', arguments: { text: `hello ${id}` }, _meta: target.meta };
      const body = JSON.stringify({ jsonrpc: '2.0', id, method: 'tools/call', params });
      const reply = await (await pool.request({ method: 'POST', path, headers, body })).body.text();
      if (!reply.includes(`"text":"hello ${id}"`)) throw new Error(`A wrong reply from ${origin}: ${reply}`);
      latencies.push(performance.now() - start);
    }
  };
  await Promise.all(Array.from({ length: connections }, caller)).finally(() => pool.close());
  return latencies;
}
