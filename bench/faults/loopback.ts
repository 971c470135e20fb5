import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { connect, type Server } from 'node:net';
import { pipeline } from 'node:stream';
import { type Network, type NodeName, NODES } from './network.ts';

const HAND_OVER = `const [host, port] = process.argv.slice(1);
  const server = require('node:net').createServer().listen(port, host, () => process.send('', server, () => process.exit()));`;

/** The address from which the mock sees a node's requests come. */
export const senderOf = (node: NodeName) => `127.0.1.${NODES.indexOf(node) + 1}`;

/** Puts a mock of the hub's loopback on each node's too, since Berth allows OAuth over plain HTTP only there. */
export async function shareLoopback(
  running: AsyncDisposableStack,
  network: Network,
  url: string,
): Promise<void> {
  const { hostname: host, port } = new URL(url);
  for (const node of NODES) {
    const command = [
      `--net=${network.placeOf(node).namespace}`,
      process.execPath,
      '-e',
      HAND_OVER,
      host,
      port,
    ];
    // A socket stays in the namespace in which it was made.
    const [, listener] = (await once(spawn('nsenter', command, { stdio: [0, 1, 2, 'ipc'] }), 'message')) as [
      string,
      Server,
    ];
    running.defer(() => void listener.close());
    listener.on('connection', (socket) =>
      pipeline(socket, connect({ host, port: Number(port), localAddress: senderOf(node) }), socket, () => {}),
    );
  }
}
