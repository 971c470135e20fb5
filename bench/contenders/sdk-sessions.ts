/** One server and transport for each session, kept in memory. JSON replies are the cheaper of its two kinds. */
import { randomUUID } from 'node:crypto';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { NodeStreamableHTTPServerTransport } from '@modelcontextprotocol/node';
import { echoServer } from './echo-server.js';

const sessions = new Map<unknown, NodeStreamableHTTPServerTransport>();

async function newTransport() {
  const transport: NodeStreamableHTTPServerTransport = new NodeStreamableHTTPServerTransport({
    sessionIdGenerator: randomUUID,
    enableJsonResponse: true,
    onsessioninitialized: (id) => void sessions.set(id, transport),
  });
  await echoServer().connect(transport);
  return transport;
}

async function handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
  const transport = sessions.get(request.headers['mcp-session-id']) ?? (await newTransport());
  await transport.handleRequest(request, response);
}

createServer((request, response) => void handle(request, response)).listen(
  Number(process.argv[2]),
  '127.0.0.1',
);
