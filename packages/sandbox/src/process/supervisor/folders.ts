/** Work on folders that a jail writes to. No link is followed, and a file that vanishes meanwhile is no error. */
import type { Stats } from 'node:fs';
import { lchown, lstat, opendir } from 'node:fs/promises';
import { bytesOf, LEAST_FILE_BYTES } from './disk-usage.ts';
import { codeOf } from './linux.ts';

const SLASH = Buffer.from('/');

/** Each path comes after those inside it. Paths are bytes, because a name need not be text. */
export async function* walk(path: Buffer): AsyncGenerator<[Buffer, Stats]> {
  try {
    const stats = await lstat(path);
    if (stats.isDirectory())
      for await (const { name } of await opendir(path, { encoding: 'latin1', bufferSize: 256 }))
        yield* walk(Buffer.concat([path, SLASH, Buffer.from(name, 'latin1')]));
    yield [path, stats];
  } catch (error) {
    if (codeOf(error) !== 'ENOENT' && codeOf(error) !== 'ENOTDIR') throw error;
  }
}

/** Stops counting at `most`. A folder that nests too deeply to measure counts as `most`. */
export async function sizeOf(folder: string, most: number): Promise<number> {
  const linked = new Set<number>();
  let total = 0;
  try {
    for await (const [, stats] of walk(Buffer.from(folder))) {
      total += linked.has(stats.ino) ? LEAST_FILE_BYTES : bytesOf(stats);
      if (stats.nlink > 1 && stats.isFile()) linked.add(stats.ino);
      if (total >= most) break;
    }
  } catch (error) {
    if (codeOf(error) !== 'ENAMETOOLONG') throw error;
    return most;
  }
  return total;
}

/** What Berth has written as root, such as an image or a restored volume, has to belong to the jail's user. */
export async function giveTo(user: number, folder: string): Promise<void> {
  if ((await lstat(folder)).uid === user) return;
  for await (const [path] of walk(Buffer.from(folder))) await lchown(path, user, user);
}
