import { randomUUID } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { mockServer } from './mock-server.ts';

const tool = (name: string, ui?: object) => ({
  name,
  inputSchema: { type: 'object' },
  ...(ui && { _meta: { ui } }),
});

/**
 * A remote server whose resources come and go, and which lists few of them. Its tool `link` points to any URI,
 * which it then has. With `hasView` it is an MCP App.
 */
export async function remoteWithResources(name: string, hasView = false) {
  const view = `ui://${name}/view.html`;
  const [held, listed, asked] = [new Set(hasView ? [view] : []), new Set<string>(), [] as string[]];
  const sessions = new Map<unknown, StreamableHTTPServerTransport>();
  const subscribers = new Map<string, Server>();
  const tools = [
    tool('link'),
    ...(hasView ? [tool('show', { resourceUri: view }), tool('refresh', { visibility: ['app'] })] : []),
  ];

  function answer(server: Server, method: string, params: any): object {
    if (method === 'tools/list') return { tools };
    if (method === 'resources/list') return { resources: [...listed].map((uri) => ({ uri, name })) };
    if (method === 'resources/templates/list') return { resourceTemplates: [] };
    if (method === 'resources/subscribe') return subscribers.set(params.uri, server) && {};
    if (method === 'resources/read') {
      asked.push(params.uri);
      if (!held.has(params.uri) && !listed.has(params.uri)) throw new Error('Unknown resource');
      return { contents: [{ uri: params.uri, text: name }] };
    }
    const { uri } = params.arguments;
    if (uri) held.add(uri);
    return {
      content: [
        uri ? { type: 'resource_link', uri, name } : { type: 'text', text: `${name} ${params.name}` },
      ],
    };
  }
  async function serve(request: IncomingMessage, response: ServerResponse) {
    const known = sessions.get(request.headers['mcp-session-id']);
    if (known) return await known.handleRequest(request, response);
    const capabilities = { tools: {}, resources: { subscribe: true, listChanged: true } };
    const server = new Server({ name, version: '1' }, { capabilities, instructions: `Ask ${name} nicely.` });
    server.fallbackRequestHandler = async ({ method, params }) => answer(server, method, params) as never;
    const transport: StreamableHTTPServerTransport = new StreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (id) => void sessions.set(id, transport),
    });
    await server.connect(transport);
    return await transport.handleRequest(request, response);
  }
  const mock = await mockServer((request, response) => void serve(request, response));
  return { ...mock, view, held, listed, asked, subscribers };
}
