/** A folder as a flat list, in which each folder is followed by what it holds. Backups store these, so they cannot change. */
import { z } from 'zod';

/** Names and links need not be UTF-8, so each of their bytes is one character. */
export const BYTES = 'latin1';
const Bytes = z.string().regex(/^[^\0\u0100-\uffff]+$/);

const Common = z.object({
  /** 0 for the top folder. A path would grow without bound in a deep one. */
  depth: z.int().nonnegative(),
  name: Bytes.refine((name) => !name.includes('/') && name !== '.' && name !== '..'),
  mode: z.int().nonnegative(),
  /** In microseconds since the epoch. */
  mtime: z.number(),
});

export const FolderEntry = z.discriminatedUnion('kind', [
  /** In an overlay, an `opaque` one hides the installed folder of its name. */
  Common.extend({ kind: z.literal('folder'), opaque: z.boolean().optional() }),
  /** One that has several names has an `inode`, which the entries of its other names repeat. */
  Common.extend({ kind: z.literal('file'), size: z.int().nonnegative(), inode: z.int().optional() }),
  Common.extend({ kind: z.literal('hardlink'), inode: z.int() }),
  Common.extend({ kind: z.literal('symlink'), target: Bytes }),
  /** In an overlay: the installed file of this name has been deleted. */
  Common.extend({ kind: z.literal('whiteout') }),
]);
export type FolderEntry = z.infer<typeof FolderEntry>;

/** Leads to `name` in the open folder, wherever that folder is by now. Without a name, to the open thing itself. */
export const through = (fd: number, name?: string) =>
  Buffer.from(`/proc/self/fd/${fd}${name === undefined ? '' : `/${name}`}`, BYTES);

/** A descriptor that only names a file. It needs no permission, and does not open a pipe or a device. */
export const O_PATH = 0o10000000;
