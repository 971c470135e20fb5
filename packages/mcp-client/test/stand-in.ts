import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { METHODS } from '@berth/contracts/wire-names';
import { type ClientCall, type ClientHost, RemoteServer, type RemoteSpec } from '../src/index.ts';

/** Plain Node, with nothing of a sandbox's. */
export const HOST: ClientHost = {
  env: {},
  notify() {},
  log() {},
  currentCall: () => undefined,
  outsideCalls: (work) => work(),
};

export const callOf = (method: string, params = {}, more: Partial<ClientCall> = {}): ClientCall => ({
  method,
  params,
  capabilities: {},
  identity: 'ada',
  oneRequest: false,
  cancelled: false,
  ask: async () => ({}),
  notify() {},
  log() {},
  onCancel() {},
  ...more,
});

export interface Exchange {
  request: IncomingMessage;
  response: ServerResponse;
  /** The JSON-RPC method, or else the HTTP method. */
  method: string;
  message: any;
  /** What a well-behaved server would answer. Making it runs the tool. */
  reply: () => any;
  json: (body: unknown, status?: number, headers?: object) => true;
  stream: (text: string, more?: { isLeftOpen?: boolean }) => true;
}

/** Returns true if it has taken the request over. */
export type Quirk = (exchange: Exchange) => unknown;

export const ECHO = { name: 'echo', inputSchema: { type: 'object' } };
export const eventOf = (message: unknown, id?: string) =>
  `${id ? `id: ${id}\n` : ''}data: ${JSON.stringify(message)}\n\n`;
export const errorOf = (id: unknown, message: string, code = -32_000) => ({
  jsonrpc: '2.0',
  id,
  error: { code, message },
});

/** A hand-written server of revision 2025-06-18, with sessions and one tool, which departs from it by `quirk`. */
export async function standIn(quirk: Quirk) {
  const ran: string[] = [];
  function answerTo({ id, method, params }: any) {
    const result = (value: object) => ({ jsonrpc: '2.0', id, result: value });
    if (method === 'initialize')
      return result({
        protocolVersion: '2025-06-18',
        capabilities: { tools: {}, prompts: {} },
        serverInfo: { name: 'stand-in', version: '1' },
      });
    if (method === 'ping') return result({});
    if (method === 'tools/list') return result({ tools: [ECHO] });
    if (method !== 'tools/call') return errorOf(id, 'Method not found', -32_601);
    ran.push(params.arguments.text);
    return result({ content: [{ type: 'text', text: params.arguments.text }] });
  }
  async function serve(request: IncomingMessage, response: ServerResponse) {
    const message = JSON.parse((await text(request)) || '{}');
    if (message.method === 'initialize') response.setHeader('mcp-session-id', randomUUID());
    const exchange: Exchange = {
      request,
      response,
      message,
      method: message.method ?? request.method,
      reply: () => answerTo(message),
      json(body, status = 200, headers = {}) {
        response
          .writeHead(status, { 'content-type': 'application/json', ...headers })
          .end(JSON.stringify(body));
        return true;
      },
      stream(events, { isLeftOpen = false } = {}) {
        response.writeHead(200, { 'content-type': 'text/event-stream' }).write(events || ':\n\n');
        if (!isLeftOpen) response.end();
        return true;
      },
    };
    if (quirk(exchange)) return;
    if (message.method && 'id' in message) exchange.json(exchange.reply());
    else response.writeHead(request.method === 'POST' ? 202 : 405).end();
  }
  const server = createServer((request, response) => void serve(request, response)).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/mcp`,
    ran,
    async [Symbol.asyncDispose]() {
      server.closeAllConnections();
      await server[Symbol.asyncDispose]();
    },
  };
}

/** Reads and pins what a server offers, as a deploy does. Its sessions end soon after their last call. */
export async function deployed(url: string, spec: Partial<RemoteSpec> = {}, host = HOST) {
  const start = (pinned?: any) => new RemoteServer({ url, ...spec, pinned }, 'app', host, 8000, 500);
  const manifest: any = await start().handle(callOf(METHODS.manifest));
  const server = start(manifest);
  const call = (said: string, more?: Partial<ClientCall>): Promise<any> =>
    server.handle(callOf('tools/call', { name: 'echo', arguments: { text: said } }, more));
  const echo = async (said: string, more?: Partial<ClientCall>) => (await call(said, more)).content[0].text;
  return { manifest, server, call, echo };
}
