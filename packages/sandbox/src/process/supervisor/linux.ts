/** The system calls that Node does not offer. Both supported processors are little-endian and 64-bit. */
import { constants } from 'node:os';
import koffi from 'koffi';

type Argument = number | string | Buffer | null;

const libc = koffi.load(null);

export const errorName = (errno: number) =>
  Object.entries(constants.errno).find(([, each]) => each === errno)?.[0] ?? `error ${errno}`;

/** The function throws an error with the `code` that Node would give it. */
function declare(name: string, parameters: string, symbol = name) {
  const call = libc.func(`int ${symbol}(${parameters})`);
  return (...given: Argument[]): number => {
    const result = call(...given) as number;
    if (result >= 0) return result;
    const code = errorName(koffi.errno());
    throw Object.assign(new Error(`${name} failed with ${code}`), { code });
  };
}

/** For calls that older C libraries have no function for. Each number is the same on both processors, but for seccomp's. */
function byNumber(name: string, number: number, parameters: string) {
  const call = declare(name, `long, ${parameters}`, 'syscall');
  return (...given: Argument[]) => call(number, ...given);
}

export const unshare = declare('unshare', 'int');
export const setns = declare('setns', 'int, int');
export const mount = declare('mount', 'const char *, const char *, const char *, ulong, const char *');
export const umount = declare('umount2', 'const char *, int');
export const socket = declare('socket', 'int, int, int');
export const socketpair = declare('socketpair', 'int, int, int, void *');
export const bind = declare('bind', 'int, void *, uint');
export const connect = declare('connect', 'int, void *, uint');
export const getsockname = declare('getsockname', 'int, void *, void *');
export const setsockopt = declare('setsockopt', 'int, int, int, void *, uint');
export const getxattr = declare('getxattr', 'const char *, const char *, void *, ulong');
export const ioctl = declare('ioctl', 'int, ulong, void *');
export const prlimit = declare('prlimit', 'int, int, void *, void *');
export const seccomp = byNumber('seccomp', process.arch === 'arm64' ? 277 : 317, 'long, long, void *');
export const pidfdOpen = byNumber('pidfd_open', 434, 'long, long');
export const closeRange = byNumber('close_range', 436, 'long, uint, long');
export const pidfdGetfd = byNumber('pidfd_getfd', 438, 'long, long, long');
export const mountSetattr = byNumber('mount_setattr', 442, 'long, const char *, long, void *, long');

export const addressOf = (buffer: Buffer): bigint => koffi.address(buffer);

/** A C struct whose fields all have the same width. */
export const int32s = (...values: number[]) => Buffer.from(Uint32Array.from(values).buffer);
export const int64s = (...values: (number | bigint)[]) =>
  Buffer.from(BigUint64Array.from(values, BigInt).buffer);

export const CLONE_NEWNET = 0x40000000;
export const AF_UNIX = 1;
export const AF_INET = 2;
export const AF_INET6 = 10;
export const AF_NETLINK = 16;
export const SOCK_STREAM = 1;
export const SOCK_DGRAM = 2;
export const SOCK_NONBLOCK = 0x800;
export const SOCK_CLOEXEC = 0x80000;

export const codeOf = (error: unknown) => (error as NodeJS.ErrnoException).code;
