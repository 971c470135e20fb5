import { once } from 'node:events';
import { createServer, type IncomingMessage, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';

/** The shared platform lets tenants reach the first address, and not the second. */
export const ALLOWED = '127.0.0.2';
export const FORBIDDEN = '127.0.0.1';

export interface MockServer extends AsyncDisposable {
  url: string;
  port: number;
  requests: IncomingMessage[];
}

/** The outside world, on loopback. */
export async function mockServer(
  listener: RequestListener = (_request, response) => response.end('hello'),
  host = ALLOWED,
  chosenPort = 0,
): Promise<MockServer> {
  const requests: IncomingMessage[] = [];
  const server = createServer((request, response) => {
    requests.push(request);
    listener(request, response);
  }).listen(chosenPort, host);
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  return {
    url: `http://${host}:${port}`,
    port,
    requests,
    async [Symbol.asyncDispose]() {
      server.closeAllConnections();
      await server[Symbol.asyncDispose]();
    },
  };
}
