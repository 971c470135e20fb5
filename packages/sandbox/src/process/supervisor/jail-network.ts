import { closeSync } from 'node:fs';
import { createServer, type Server, Socket } from 'node:net';
import ipaddr from 'ipaddr.js';
import { isReachable } from '../../egress/addresses.ts';
import type { TcpWatcher } from './held-calls.ts';
import { bind, codeOf, connect, int32s, setsockopt, SOCK_STREAM } from './linux.ts';
import type { Destination, JailEvent, JailSpec } from './messages.ts';
import { DnsServer } from './dns-server.ts';
import { NetworkNamespace } from './network-namespace.ts';
import { encodeAddress, familyOf } from './socket-address.ts';

const MOST_LISTENERS = 256;
/** How long a listener waits. A held `connect` arrives right after its release, or never. */
const WAIT_MS = 5000;

const REUSE_ADDRESS = [1, 2] as const;
/** Lets a socket take an address that no device has. */
const FREE_BIND = [0, 15] as const;
/** `TCP_REPAIR`. Its only effect on a listener is to let it share a port with a program that listens on every address. */
const REPAIR = [6, 19] as const;

interface Listener {
  server: Server;
  expected: number;
  timer: NodeJS.Timeout;
}

export type Emit = (event: JailEvent, socket?: Socket) => void;

const set = (fd: number, [level, option]: readonly [number, number], value = 1) =>
  setsockopt(fd, level, option, int32s(value), 4);

/** Listens wherever a jail's programs are about to connect, and passes each connection to the worker. */
export class JailNetwork implements TcpWatcher {
  readonly namespace = new NetworkNamespace();
  readonly dns: DnsServer;
  readonly #listeners = new Map<string, Listener>();

  constructor(
    private readonly loopback: JailSpec['loopback'],
    private readonly emit: Emit,
  ) {
    this.dns = new DnsServer(this.namespace, emit);
  }

  connecting(to: Destination): void {
    const key = `${to.host} ${to.port}`;
    const listener = this.#listeners.get(key) ?? this.#listen(key, to);
    if (!listener) return;
    listener.expected++;
    listener.timer.refresh();
  }

  listening(at: Destination): void {
    this.emit({ type: 'listening', at });
  }

  /** A refusal shows as an error on the socket. */
  dial(to: Destination): Socket {
    const fd = this.namespace.socket(familyOf(to.host), SOCK_STREAM);
    const address = encodeAddress(to);
    try {
      connect(fd, address, address.length);
    } catch (error) {
      if (codeOf(error) !== 'EINPROGRESS') throw (closeSync(fd), error);
    }
    return unreadSocket(fd);
  }

  close(): void {
    for (const key of this.#listeners.keys()) this.#stopListening(key);
    this.dns.close();
    this.namespace.close();
  }

  #listen(key: string, to: Destination): Listener | undefined {
    if (this.#listeners.size >= MOST_LISTENERS) return undefined;
    const isLoopback = ipaddr.parse(to.host).range() === 'loopback';
    const fd = this.namespace.socket(familyOf(to.host), SOCK_STREAM);
    using unused = new DisposableStack();
    unused.defer(() => closeSync(fd));
    set(fd, REUSE_ADDRESS);
    set(fd, FREE_BIND);
    const isTaken = !tryBind(fd, to);
    // One of the jail's programs is connecting to another.
    if (isTaken && isLoopback) return undefined;
    if (isLoopback && !this.#mayLeave(to)) {
      this.emit({ type: 'loopback_refused', to });
      return undefined;
    }
    if (isTaken) {
      set(fd, REPAIR);
      if (!tryBind(fd, to)) return undefined;
    }
    unused.move();

    const server = createServer({ pauseOnConnect: true }, (socket) => {
      if (isTaken) set(fdOf(socket), REPAIR, -1);
      // The port is given up at once: a program of the jail may want to listen there.
      if (--listener.expected <= 0) this.#stopListening(key);
      this.emit({ type: 'connection', to: { ...to, host: this.dns.nameOf(to.host) ?? to.host } }, socket);
    });
    const listener = { server, expected: 0, timer: setTimeout(() => this.#stopListening(key), WAIT_MS) };
    this.#listeners.set(key, listener);
    server.on('error', () => this.#stopListening(key)).listen({ fd });
    return listener;
  }

  #mayLeave({ host, port }: Destination): boolean {
    const ranges = this.loopback.ranges.map((range) => ipaddr.parseCIDR(range));
    return this.loopback.ports.includes(port) || isReachable(host, ranges);
  }

  #stopListening(key: string): void {
    const listener = this.#listeners.get(key);
    this.#listeners.delete(key);
    clearTimeout(listener?.timer);
    listener?.server.close();
  }
}

function tryBind(fd: number, to: Destination): boolean {
  const address = encodeAddress(to);
  try {
    return bind(fd, address, address.length) === 0;
  } catch {
    return false;
  }
}

/** Node has no public way to read it. */
const fdOf = (socket: Socket) => (socket as unknown as { _handle: { fd: number } })._handle.fd;

/** A socket that the supervisor never reads, so that the worker gets every byte. */
export const unreadSocket = (fd: number) => new Socket({ fd, readable: false, writable: false });
