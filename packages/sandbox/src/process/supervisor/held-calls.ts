/**
 * The kernel holds each `connect` and `listen` in a jail until the supervisor releases it. This only reveals
 * which ports are needed. It is not a security measure: a jail's network namespace has no route out.
 */
import { once } from 'node:events';
import { closeSync, openSync, readFileSync, readlinkSync, readSync } from 'node:fs';
import { Worker } from 'node:worker_threads';
import { CONNECT, WATCH_FILTER } from './filters.ts';
import { type HeldSyscall, release } from './held-call-queue.ts';
import { addressOf, getsockname, getxattr, int32s, int64s, pidfdGetfd, pidfdOpen, seccomp } from './linux.ts';
import type { Destination } from './messages.ts';
import { decodeAddress, SOCKET_ADDRESS_BYTES } from './socket-address.ts';

const SET_MODE_FILTER = 1;
const NEW_LISTENER = 8;

export interface TcpWatcher {
  /** It is about to connect to this address. */
  connecting(to: Destination): void;
  listening(at: Destination): void;
}

function isTcp({ thread, fd }: HeldSyscall): boolean {
  const name = Buffer.alloc(32);
  getxattr(`/proc/${thread}/fd/${fd}`, 'system.sockprotoname', name, name.length);
  return name.toString('latin1').includes('TCP');
}

function destinationOf({ thread, pointer }: HeldSyscall): Destination | undefined {
  const bytes = Buffer.alloc(SOCKET_ADDRESS_BYTES);
  const memory = openSync(`/proc/${thread}/mem`, 'r');
  using closing = new DisposableStack();
  closing.defer(() => closeSync(memory));
  readSync(memory, bytes, 0, bytes.length, pointer);
  return decodeAddress(bytes);
}

function boundAddressOf({ thread, fd }: HeldSyscall): Destination | undefined {
  const [, pid] = /^Tgid:\s*(\d+)/m.exec(readFileSync(`/proc/${thread}/status`, 'latin1')) ?? [];
  using closing = new DisposableStack();
  const owner = closing.adopt(pidfdOpen(Number(pid), 0), closeSync);
  const copy = closing.adopt(pidfdGetfd(owner, fd, 0), closeSync);
  const bytes = Buffer.alloc(SOCKET_ADDRESS_BYTES);
  getsockname(copy, bytes, int32s(bytes.length));
  return decodeAddress(bytes);
}

/** Watches every process that this thread starts from now on. `watcherOf` is given the name of a network namespace. */
export async function watchTcp(watcherOf: (namespace: string) => TcpWatcher | undefined): Promise<void> {
  // Started first, because a thread that had the filter would wait for itself.
  const reader = new Worker(new URL('./held-call-reader.js', import.meta.url));
  await once(reader, 'online');
  const program = int64s(WATCH_FILTER.length / 8, addressOf(WATCH_FILTER));
  const queue = seccomp(SET_MODE_FILTER, NEW_LISTENER, program);
  reader.postMessage(queue);
  reader.on('message', (call: HeldSyscall) => {
    try {
      const watcher = isTcp(call) ? watcherOf(readlinkSync(`/proc/${call.thread}/ns/net`)) : undefined;
      const address = watcher && (call.number === CONNECT ? destinationOf(call) : boundAddressOf(call));
      if (address?.port) watcher?.[call.number === CONNECT ? 'connecting' : 'listening'](address);
    } catch {
      // The process has ended, or its arguments are invalid. The kernel then fails the call itself.
    } finally {
      release(queue, call);
    }
  });
}
