/** The kernel's queue of system calls that a seccomp filter holds. */
import { codeOf, int32s, int64s, ioctl } from './linux.ts';

const RECEIVE = 0xc0502100;
const SEND = 0xc0182101;
const CONTINUE = 1;

export interface HeldSyscall {
  id: bigint;
  thread: number;
  number: number;
  /** Its first two arguments. */
  fd: number;
  pointer: bigint;
}

/** A call is withdrawn when its thread gets a signal. */
function unlessWithdrawn(work: () => unknown): boolean {
  try {
    work();
    return true;
  } catch (error) {
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'EINTR') return false;
    throw error;
  }
}

/** Blocks its thread until there is a call. */
export function take(queue: number): HeldSyscall {
  const bytes = Buffer.alloc(80);
  while (!unlessWithdrawn(() => ioctl(queue, RECEIVE, bytes))) bytes.fill(0);
  return {
    id: bytes.readBigUInt64LE(0),
    thread: bytes.readUInt32LE(8),
    number: bytes.readInt32LE(16),
    fd: bytes.readInt32LE(32),
    pointer: bytes.readBigUInt64LE(40),
  };
}

export function release(queue: number, { id }: HeldSyscall): void {
  unlessWithdrawn(() => ioctl(queue, SEND, Buffer.concat([int64s(id, 0), int32s(0, CONTINUE)])));
}
