/** What overlays and durability need, and Node does not offer. Import it on demand, since it loads a native library. */
import { constants } from 'node:fs';
import koffi from 'koffi';

const libc = koffi.load(null);
const getxattr = libc.func('long getxattr(const void *, const char *, void *, ulong)');
const setxattr = libc.func('int setxattr(const void *, const char *, const char *, ulong, int)');
const syncfs = libc.func('int syncfs(int)');
// Older C libraries have no function for it.
const mknodat = libc.func('syscall', 'int', ['long', 'long', 'const void *', 'long', 'long']);
const MKNODAT = process.arch === 'arm64' ? 33 : 259;
const AT_CWD = -100;
const OPAQUE = 'user.overlay.opaque';

const terminated = (path: Buffer) => Buffer.concat([path, Buffer.alloc(1)]);

function check(syscall: string, result: unknown): void {
  if (result === 0) return;
  throw Object.assign(new Error(`${syscall} failed with error ${koffi.errno()}`), { syscall });
}

export function isOpaque(folder: Buffer): boolean {
  const value = Buffer.alloc(1);
  return getxattr(terminated(folder), OPAQUE, value, 1) === 1 && value.toString() === 'y';
}

export const makeOpaque = (folder: Buffer) =>
  check('setxattr', setxattr(terminated(folder), OPAQUE, 'y', 1, 0));

export const makeWhiteout = (path: Buffer) =>
  check('mknod', mknodat(MKNODAT, AT_CWD, terminated(path), constants.S_IFCHR, 0));

export const syncDiskOf = (fd: number) => check('syncfs', syncfs(fd));
