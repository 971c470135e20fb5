/** Running it yourself, as the SDK's documentation has it, with the schema built once. */
import { createServer } from 'node:http';
import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler } from '@modelcontextprotocol/server';
import { echoServer } from './echo-server.js';

const handle = toNodeHandler(createMcpHandler(echoServer));

createServer((request, response) => void handle(request, response)).listen(
  Number(process.argv[2]),
  '127.0.0.1',
);
