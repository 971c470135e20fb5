/**
 * A folder as a flat list, with each folder followed by its contents. Backups store these entries, so the
 * format cannot change.
 */
import { z } from 'zod';

/** Names and links need not be UTF-8, so each of their bytes is one character. */
export const BYTES = 'latin1';
const Bytes = z.string().regex(/^[^\0\u0100-\uffff]+$/);

const Common = z.object({
  /** 0 for the top folder. Depth is stored instead of a path, which has no length bound. */
  depth: z.int().nonnegative(),
  name: Bytes.refine((name) => !name.includes('/') && name !== '.' && name !== '..'),
  mode: z.int().nonnegative(),
  /** In microseconds since the epoch. */
  mtime: z.number(),
});

export const FolderEntry = z.discriminatedUnion('kind', [
  /** In an overlay, an `opaque` folder hides the installed folder of the same name. */
  Common.extend({ kind: z.literal('folder'), opaque: z.boolean().optional() }),
  /** A file with hard links has an `inode`, which its `hardlink` entries repeat. */
  Common.extend({ kind: z.literal('file'), size: z.int().nonnegative(), inode: z.int().optional() }),
  Common.extend({ kind: z.literal('hardlink'), inode: z.int() }),
  Common.extend({ kind: z.literal('symlink'), target: Bytes }),
  /** In an overlay: the installed file of this name has been deleted. */
  Common.extend({ kind: z.literal('whiteout') }),
]);
export type FolderEntry = z.infer<typeof FolderEntry>;

/** A path to `name` in the open folder, even if the folder has moved. Without `name`, a path to the open file itself. */
export const fdPath = (fd: number, name?: string) =>
  Buffer.from(`/proc/self/fd/${fd}${name === undefined ? '' : `/${name}`}`, BYTES);

/** A descriptor that only names a file. It needs no permission, and does not open a pipe or a device. */
export const O_PATH = 0o10000000;
