import { text as bodyOf } from 'node:stream/consumers';
import { parseExact } from '@berth/exact-json';
import { mockServer } from './mock-server.ts';

/** JavaScript reads it as 1234567890123456800. */
export const BIG = '1234567890123456789';
export const big = JSON.rawJSON(BIG);

const SCHEMA = { type: 'object', properties: { id: { type: 'integer' }, kind: { enum: [big] } } };

/** A remote MCP server in a language with real integers. Its tool `echo` returns its arguments. */
export async function exactRemote() {
  const mock = await mockServer((request, response) => {
    void bodyOf(request).then((text) => {
      if (request.method !== 'POST') return response.writeHead(405).end();
      const { id, method, params } = parseExact(text) as any;
      if (id === undefined) return response.writeHead(202).end();
      const result = {
        initialize: {
          protocolVersion: '2025-11-25',
          capabilities: { tools: {} },
          serverInfo: { name: 'exact', version: '1' },
        },
        'tools/list': {
          tools: ['echo', 'slow_echo'].map((name) => ({ name, inputSchema: SCHEMA, outputSchema: SCHEMA })),
        },
        'tools/call': {
          content: [{ type: 'text', text: JSON.stringify(params?.arguments) }],
          structuredContent: params?.arguments,
        },
      }[method as string];
      const answer = result ? { result } : { error: { code: -32_601, message: 'Method not found' } };
      return response
        .writeHead(200, { 'content-type': 'application/json' })
        .end(JSON.stringify({ jsonrpc: '2.0', id, ...answer }));
    });
  });
  return { ...mock, settings: { remote: { url: mock.url }, long_running: ['slow_echo'] } };
}
