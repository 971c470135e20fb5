import { randomBytes, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo, Socket } from 'node:net';
import type { WorkerAddress, WorkerCall, WorkerLink } from '@berth/contracts';
import { LinkServer } from '../../src/link/link-server.ts';
import { WorkerDirectory } from '../../src/workers/directory.ts';
import { WorkerRouter } from '../../src/workers/router.ts';

export const KEY = randomBytes(32);
const SPREAD_CALLS = 2;

const unused = () => Promise.reject(new Error('A secret of the worker.'));

/** A real link server before a worker that answers with its own id, or as `answer` says. */
export async function fakeWorker(answer?: WorkerLink['call']) {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const sockets: Socket[] = [];
  server.on('connection', (socket) => sockets.push(socket));
  const address = { id: randomUUID(), url: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
  const calls: WorkerCall[] = [];
  const dismissed: string[] = [];
  const worker: WorkerLink = {
    build: unused,
    exposedServers: unused,
    isWarm: unused,
    dismiss: async (_projectId, parked) => void dismissed.push(parked),
    async call(call, observer) {
      calls.push(call);
      return (await answer?.(call, observer)) ?? { result: { by: address.id } };
    },
  };
  const links = new LinkServer(worker, address, KEY, () => {});
  links.mountOn(server);
  const die = () => {
    server.close();
    for (const socket of sockets) socket.destroy();
  };
  const freeze = () => sockets.forEach((socket) => socket.pause().cork());
  return { address, calls, dismissed, links, freeze, die, [Symbol.dispose]: die };
}

export async function routerTo(workers: { address: WorkerAddress }[], key = KEY) {
  const registry = { list: async () => workers.map(({ address }) => address), onJoin: async () => () => {} };
  const directory = await WorkerDirectory.open({ registry, key, log: { info() {}, warn() {} } });
  const router = new WorkerRouter(directory, SPREAD_CALLS);
  const call = (versionId: string, more: Partial<WorkerCall> = {}) =>
    router.call({ projectId: 'p', versionId, ...more } as WorkerCall, {
      signal: new AbortController().signal,
      notify() {},
    });
  /** A version whose home is that worker. */
  const homedAt = ({ address }: { address: WorkerAddress }) => {
    for (let version = 0; ; version++)
      if (directory.homeOf(String(version))?.address.id === address.id) return String(version);
  };
  return { registry, directory, router, call, homedAt, [Symbol.asyncDispose]: () => directory.close() };
}
