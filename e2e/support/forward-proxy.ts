import { once } from 'node:events';
import { createServer, type IncomingMessage, request } from 'node:http';
import { type AddressInfo, connect, type Socket } from 'node:net';

const LOGIN = 'berth:p%40ss';

/** A company's proxy, which wants a login. It alone knows the names in `ports`, each of which is a mock on loopback. */
export async function forwardProxy(ports: Record<string, number>, host: string) {
  const asked: string[] = [];
  const sockets = new Set<Socket>();
  const portFor = ({ headers, method }: IncomingMessage, name: string) => {
    asked.push(`${method} ${name}`);
    return headers['proxy-authorization'] === `Basic ${btoa(decodeURIComponent(LOGIN))}`
      ? ports[name]
      : undefined;
  };
  const server = createServer((given, response) => {
    const { hostname, pathname, search } = new URL(given.url!);
    const port = portFor(given, hostname);
    if (!port) return void response.writeHead(403).end();
    const { method, headers } = given;
    given.pipe(
      request({ host, port, method, headers, path: pathname + search }, (answer) =>
        answer.pipe(response.writeHead(answer.statusCode!, answer.headers)),
      ),
    );
  });
  server.on('connection', (socket) => sockets.add(socket.on('error', () => {})));
  server.on('connect', (given: IncomingMessage, socket: Socket) => {
    const port = portFor(given, given.url!.replace(/:\d+$/, ''));
    if (!port) return void socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
    const far = connect(port, host, () =>
      socket.write('HTTP/1.1 200 OK\r\n\r\n', () => socket.pipe(far).pipe(socket)),
    );
    sockets.add(far.on('error', () => socket.destroy()));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://${LOGIN}@127.0.0.1:${(server.address() as AddressInfo).port}`,
    asked,
    async [Symbol.asyncDispose]() {
      for (const socket of sockets) socket.destroy();
      await server[Symbol.asyncDispose]();
    },
  };
}
