import { closeSync, openSync, readlinkSync, readSync, writeFileSync, writeSync } from 'node:fs';
import {
  AF_INET,
  AF_INET6,
  AF_NETLINK,
  CLONE_NEWNET,
  errorName,
  int32s,
  setns,
  SOCK_CLOEXEC,
  SOCK_DGRAM,
  SOCK_NONBLOCK,
  socket,
  unshare,
} from './linux.ts';

const OWN = '/proc/thread-self/ns/net';
const home = openSync(OWN, 'r');

const LOOPBACK_DEVICE = 1;
const [NEW_LINK, NEW_ADDRESS, NEW_ROUTE] = [16, 20, 24];
const REQUEST_WITH_ACK = 0x5;
const CREATE = 0x400;
/** C libraries look up no names on a machine whose only address is loopback. */
const OWN_ADDRESS = [192, 0, 0, 8];

const attribute = (type: number, value: Buffer) => Buffer.concat([int32s((type << 16) | 8), value]);

/** `ip link set lo up` */
const LINK_UP = int32s(0, LOOPBACK_DEVICE, 1, 1);
/** `ip address add 192.0.0.8/32 dev lo` */
const ADDRESS = Buffer.concat([
  Buffer.of(AF_INET, 32, 0, 0),
  int32s(LOOPBACK_DEVICE),
  attribute(2, Buffer.from(OWN_ADDRESS)),
]);
/** `ip route add local default dev lo table main`, which makes every address one of this machine's. */
const localRoute = (family: number) =>
  Buffer.concat([
    Buffer.of(family, 0, 0, 0, 254, 3, 254, 2),
    int32s(0),
    attribute(4, int32s(LOOPBACK_DEVICE)),
  ]);

function configure(): void {
  using closing = new DisposableStack();
  const netlink = closing.adopt(socket(AF_NETLINK, SOCK_DGRAM | SOCK_CLOEXEC, 0), closeSync);
  /** Returns the error's number, or zero. */
  const ask = (type: number, flags: number, body: Buffer) => {
    const header = int32s(16 + body.length, ((REQUEST_WITH_ACK | flags) << 16) | type, 0, 0);
    writeSync(netlink, Buffer.concat([header, body]));
    const reply = Buffer.alloc(256);
    readSync(netlink, reply);
    return reply.readInt32LE(16);
  };
  const failure =
    ask(NEW_LINK, 0, LINK_UP) ||
    ask(NEW_ADDRESS, CREATE, ADDRESS) ||
    ask(NEW_ROUTE, CREATE, localRoute(AF_INET));
  if (failure) throw new Error(`setting up a network failed with ${errorName(-failure)}`);
  // A kernel without IPv6 refuses this, and then no program can use it anyway.
  ask(NEW_ROUTE, CREATE, localRoute(AF_INET6));
  // Images often serve on port 80.
  writeFileSync('/proc/sys/net/ipv4/ip_unprivileged_port_start', '0');
}

/** A network with no route out, in which every address is local, so a listener can take a connection to any address. */
export class NetworkNamespace {
  /** The target of the `ns/net` link of a process in this namespace. */
  readonly name: string;
  readonly #fd: number;

  constructor() {
    unshare(CLONE_NEWNET);
    try {
      configure();
      this.name = readlinkSync(OWN);
      this.#fd = openSync(OWN, 'r');
    } finally {
      setns(home, CLONE_NEWNET);
    }
  }

  /** The sockets and processes that `work` makes before it returns belong to this network. */
  within<T>(work: () => T): T {
    setns(this.#fd, CLONE_NEWNET);
    try {
      return work();
    } finally {
      setns(home, CLONE_NEWNET);
    }
  }

  socket(family: number, type: number): number {
    return this.within(() => socket(family, type | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
  }

  close(): void {
    closeSync(this.#fd);
  }
}
