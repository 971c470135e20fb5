import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import type { JSONRPCMessage } from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';
import { ConnectedServer, type Connection, type RpcMessage } from '../src/index.ts';
import { callOf, HOST } from './stand-in.ts';

async function connect(): Promise<ConnectedServer> {
  const server = new McpServer({ name: 'greeter', version: '2.0.0' });
  server.registerTool('greet', { inputSchema: { name: z.string() } }, async ({ name }, extra) => {
    const params = { progressToken: extra._meta!.progressToken!, progress: 1 };
    await extra.sendNotification({ method: 'notifications/progress', params });
    return { content: [{ type: 'text', text: `Hello, ${name}` }] };
  });
  const [near, far] = InMemoryTransport.createLinkedPair();
  await server.connect(far);
  const connection: Connection = { onMessage() {}, send: (message) => near.send(message as JSONRPCMessage) };
  near.onmessage = (message) => connection.onMessage(message as RpcMessage);
  return await ConnectedServer.open(connection, 'slug', HOST);
}

test("it reads an SDK server's manifest", async () => {
  expect(await (await connect()).manifest()).toMatchObject({
    info: { name: 'greeter' },
    tools: [{ name: 'greet' }],
  });
});

test('it passes a call on, and its progress back', async () => {
  const heard: unknown[] = [];
  const params = { name: 'greet', arguments: { name: 'Ada' } };
  const call = callOf('tools/call', params, { notify: (...notification) => heard.push(notification) });
  expect(await (await connect()).handle(call)).toEqual({ content: [{ type: 'text', text: 'Hello, Ada' }] });
  expect(heard).toEqual([['notifications/progress', { progress: 1 }]]);
});
