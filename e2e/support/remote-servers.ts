import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { Readable } from 'node:stream';
import { text as bodyOf } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { InMemoryEventStore } from '@modelcontextprotocol/sdk/examples/shared/inMemoryEventStore.js';
import { McpServer as McpServer1 } from '@modelcontextprotocol/sdk/server/mcp.js';
import { SSEServerTransport } from '@modelcontextprotocol/sdk/server/sse.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { createMcpHandler, inputRequired, McpServer } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { type MockServer, mockServer } from './mock-server.ts';

/** An MCP server of the outside world, written with an official SDK. */
export interface RemoteServer extends MockServer {
  endpoint: string;
  /** What its tools have done. */
  events: string[];
  /** Describes `echo` so, adds the tool `extra`, and announces it. */
  change(description: string): void;
  forgetSessions(): void;
}

const INFO = { name: 'elsewhere', version: '1' };
const OPTIONS = { capabilities: { logging: {} } };
const text = (value: unknown) => ({ content: [{ type: 'text', text: String(value) }] });
const form = (message: string): any => ({
  message,
  requestedSchema: { type: 'object', properties: { name: { type: 'string' } } },
});

/** `ask` is the tool in which the eras differ. */
function stock(server: any, events: string[], description: string | undefined, ask: Function) {
  const inputSchema = z.looseObject({});
  const add = (name: string, run: Function) => server.registerTool(name, { inputSchema }, run);
  const echo = server.registerTool('echo', { inputSchema, description }, (input: any) => {
    events.push(`echo ${input.text}`);
    return text(input.text);
  });
  add('ask', ask);
  add('session', (_input: any, { sessionId }: any) => text(sessionId));
  add('hang', async (_input: any, extra: any) => {
    const { signal, _meta, notify = extra.sendNotification } = extra.mcpReq ?? extra;
    await notify({
      method: 'notifications/progress',
      params: { progressToken: _meta.progressToken, progress: 1 },
    });
    if (!signal.aborted) await once(signal, 'abort');
    events.push('cancelled');
    return text('');
  });
  server.registerResource('note', 'note://1', {}, () => ({ contents: [{ uri: 'note://1', text: 'noted' }] }));
  const extra = () => add('extra', () => text('extra'));
  if (description) extra();
  return (changed: string) => {
    echo.update({ description: changed });
    if (!description) extra();
    description = changed;
  };
}

const ask2 = ({ about }: any, { mcpReq }: any) =>
  mcpReq.inputResponses
    ? mcpReq.log('warning', about).then(() => text(`${about} ${mcpReq.inputResponses.who.content.name}`))
    : inputRequired({ inputRequests: { who: inputRequired.elicit(form(about)) } });

function server1(events: string[], description: string | undefined) {
  const server = new McpServer1(INFO, OPTIONS);
  const change = stock(server, events, description, async ({ about }: any, extra: any) => {
    const { content } = await server.server.elicitInput(form(about), { relatedRequestId: extra.requestId });
    await extra.sendNotification({
      method: 'notifications/message',
      params: { level: 'warning', data: about },
    });
    return text(`${about} ${String(content?.name)}`);
  });
  return { server, change };
}

/** SDK 1.x, on the HTTP+SSE transport. */
export async function remoteWithSse(): Promise<Omit<RemoteServer, 'change'>> {
  const events: string[] = [];
  const sessions = new Map<unknown, SSEServerTransport>();
  async function serve(request: IncomingMessage, response: ServerResponse) {
    if (request.method === 'POST') {
      const session = sessions.get(request.url?.split('sessionId=')[1]);
      return await (session?.handlePostMessage(request, response) ?? response.writeHead(404).end());
    }
    const transport = new SSEServerTransport('/v1/tools', response);
    sessions.set(transport.sessionId, transport);
    response.on('close', () => events.push(`ended ${transport.sessionId}`));
    return await server1(events, undefined).server.connect(transport);
  }
  const mock = await mockServer((request, response) => void serve(request, response));
  const forgetSessions = () => sessions.clear();
  return { ...mock, endpoint: `${mock.url}/v1/tools`, events, forgetSessions };
}

/** SDK 1.x, with sessions. */
export async function remoteWithSessions(host?: string, port?: number): Promise<RemoteServer> {
  const events: string[] = [];
  const sessions = new Map<unknown, { transport: StreamableHTTPServerTransport; change(to: string): void }>();
  let description: string | undefined;
  async function serve(request: IncomingMessage, response: ServerResponse) {
    const id = request.headers['mcp-session-id'];
    if (id)
      return await (sessions.get(id)?.transport.handleRequest(request, response) ??
        response.writeHead(404).end());
    const { server, change } = server1(events, description);
    const transport: StreamableHTTPServerTransport = new StreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (made) => void sessions.set(made, { transport, change }),
      onsessionclosed: (ended) => void (sessions.delete(ended), events.push(`ended ${ended}`)),
    });
    await server.connect(transport);
    response.setHeader('set-cookie', 'visitor=1');
    return await transport.handleRequest(request, response);
  }
  const mock = await mockServer((request, response) => void serve(request, response), host, port);
  return {
    ...mock,
    endpoint: `${mock.url}/v1/tools`,
    events,
    change(to) {
      description = to;
      for (const session of sessions.values()) session.change(to);
    },
    forgetSessions: () => sessions.clear(),
  };
}

/** Two replicas of SDK 1.x at /mcp/, which take turns unless a cookie names one. */
export function remoteBehindBalancer(): Promise<MockServer> {
  const replicas = [0, 1].map(() => new Map<unknown, StreamableHTTPServerTransport>());
  let turn = 0;
  async function serve(request: IncomingMessage, response: ServerResponse) {
    if (request.url === '/mcp') return response.writeHead(307, { location: '/mcp/' }).end();
    const replica = Number(/replica=(\d)/.exec(request.headers.cookie ?? '')?.[1] ?? turn++ % 2);
    const [sessions, id] = [replicas[replica]!, request.headers['mcp-session-id']];
    response.setHeader('set-cookie', `replica=${replica}; Path=/; HttpOnly`);
    if (id)
      return await (sessions.get(id)?.handleRequest(request, response) ?? response.writeHead(404).end());
    const server = new McpServer1(INFO);
    const [a, b] = [z.string(), z.string()];
    server.registerTool('pair', { inputSchema: replica ? { a, b } : { b, a } }, () => ({ content: [] }));
    server.registerTool('poll', {}, async ({ closeSSEStream }): Promise<any> => {
      closeSSEStream!();
      await sleep(50);
      return text('resumed');
    });
    const transport: StreamableHTTPServerTransport = new StreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      eventStore: new InMemoryEventStore(),
      retryInterval: 10,
      onsessioninitialized: (made) => void sessions.set(made, transport),
    });
    await server.connect(transport);
    return await transport.handleRequest(request, response);
  }
  return mockServer((request, response) => void serve(request, response));
}

/** SDK 2.x, on 2026-07-28. */
export async function modernRemote(): Promise<RemoteServer> {
  const events: string[] = [];
  let description: string | undefined;
  const handler = createMcpHandler(() => {
    const server = new McpServer(INFO, OPTIONS);
    stock(server, events, description, ask2);
    return server;
  });
  async function serve(request: IncomingMessage, response: ServerResponse) {
    const left = new AbortController();
    response.on('close', () => left.abort());
    const { method, headers } = request as any;
    const body = (await bodyOf(request)) || undefined;
    const reply = await handler.fetch(
      new Request(mock.url + request.url, { method, headers, body, signal: left.signal }),
    );
    response.writeHead(reply.status, Object.fromEntries(reply.headers)).flushHeaders();
    Readable.from(reply.body ?? [])
      .on('error', () => response.destroy())
      .pipe(response);
  }
  const mock: MockServer = await mockServer((request, response) => void serve(request, response));
  return {
    ...mock,
    endpoint: `${mock.url}/v1/tools`,
    events,
    change(to) {
      description = to;
      handler.notify.toolsChanged();
    },
    forgetSessions() {},
  };
}
