import type { IncomingMessage, Server } from 'node:http';
import type { Duplex } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { LINK_PATH, type WorkerAddress, type WorkerLink } from '@berth/contracts';
import { WebSocketServer } from 'ws';
import { SOCKET_OPTIONS } from './frame-socket.ts';
import { handshakeResponder, PROOF_HEADER } from './handshake.ts';
import { ServedLink } from './served-link.ts';

const GOODBYE_MS = 2000;
const REFUSAL = 'HTTP/1.1 401 Unauthorized\r\nConnection: close\r\nContent-Length: 0\r\n\r\n';

/** Serves this node's worker to other nodes. */
export class LinkServer {
  readonly #sockets = new WebSocketServer({ ...SOCKET_OPTIONS, noServer: true, clientTracking: false });
  readonly #links = new Set<ServedLink>();
  readonly #proofs = new WeakMap<IncomingMessage, string>();
  readonly #admit: ReturnType<typeof handshakeResponder>;
  #state: 'open' | 'draining' | 'closed' = 'open';

  constructor(
    private readonly worker: WorkerLink,
    address: WorkerAddress,
    key: Buffer,
    private readonly onError: (error: unknown) => void,
  ) {
    this.#admit = handshakeResponder(key, address);
    this.#sockets.on('headers', (headers, request) =>
      headers.push(`${PROOF_HEADER}: ${this.#proofs.get(request)}`),
    );
  }

  mountOn(server: Server): void {
    // Some HTTP clients offer `Upgrade: h2c` with every request, and those must be served as usual.
    Object.assign(server, { shouldUpgradeCallback: ({ url }: IncomingMessage) => url === LINK_PATH });
    server.on('upgrade', (request, socket, head) => this.#upgrade(request, socket, head));
  }

  /** Tells other nodes to go elsewhere, and resolves when their calls here have been answered. */
  async drain(): Promise<void> {
    if (this.#state === 'open') this.#state = 'draining';
    await Promise.all([...this.#links].map((link) => link.drain()));
  }

  /** Call it once the sandboxes have ended, so that their calls' last replies go out. */
  async close(): Promise<void> {
    this.#state = 'closed';
    const left = Promise.all([...this.#links].map((link) => link.leave()));
    await Promise.race([left, sleep(GOODBYE_MS, undefined, { ref: false })]);
    for (const link of this.#links) link.close();
  }

  #upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void {
    const admitted = this.#admit(request.headers.authorization);
    if (this.#state === 'closed') return void socket.destroy();
    if (!admitted) return void socket.on('error', () => {}).end(REFUSAL, () => socket.destroy());
    this.#proofs.set(request, admitted.proof);
    this.#sockets.handleUpgrade(request, socket, head, (webSocket) => {
      const link = new ServedLink(webSocket, request.socket, admitted.cipher, this.worker, this.onError);
      this.#links.add(link);
      void link.closed.then(() => this.#links.delete(link));
      if (this.#state === 'draining') void link.drain();
    });
  }
}
