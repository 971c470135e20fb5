/** Applies an image's layers to a folder. An archive's paths and links are read as if that folder were `/`. */
import { link, lstat, mkdir, readdir, rm, symlink, utimes, writeFile } from 'node:fs/promises';
import { dirname, join, posix } from 'node:path';
import { entries, type ReadEntry } from 'tar';
import { resolveIn } from '../../rooted-files.ts';
import { LEAST_FILE_BYTES } from '../../supervisor/disk-usage.ts';

const WHITEOUT = '.wh.';
const OPAQUE = '.wh..wh..opq';

const remove = (path: string) => rm(path, { recursive: true, force: true });
const isFolder = async (path: string) => (await lstat(path).catch(() => undefined))?.isDirectory() === true;

/** A link in the last path segment is not followed, because the entry replaces it. */
async function placeOf(root: string, path: string): Promise<{ folder: string; name: string }> {
  const { dir, base } = posix.parse(posix.join('/', path));
  return { folder: await resolveIn(root, dir), name: base };
}

/** Empties a folder of what earlier layers put there. */
async function removeEarlier(folder: string, added: Set<string>): Promise<void> {
  for (const name of await readdir(folder)) {
    const path = join(folder, name);
    if (!added.has(path)) await remove(path);
    else if (await isFolder(path)) await removeEarlier(path, added);
  }
}

/** Owners are dropped, since one user owns all of a sandbox's files. Devices and pipes are left out. */
async function write(root: string, path: string, entry: ReadEntry): Promise<void> {
  const mode = (entry.mode ?? 0o644) & 0o777;
  if (entry.type === 'Directory' && (await isFolder(path))) return;
  await remove(path);
  if (entry.type === 'Directory') await mkdir(path, { mode: mode | 0o700 });
  else if (entry.type === 'SymbolicLink') await symlink(entry.linkpath ?? '', path);
  else if (entry.type === 'Link') {
    const { folder, name } = await placeOf(root, entry.linkpath ?? '');
    await link(join(folder, name), path);
  } else if (['File', 'OldFile', 'ContiguousFile'].includes(entry.type)) {
    await writeFile(path, entry.body, { mode: mode | 0o600, flag: 'wx' });
    // Python trusts its compiled files only while their sources keep their times.
    if (entry.mtime) await utimes(path, entry.mtime, entry.mtime);
  }
}

/** `spend` is told each entry's size before it is written, and may throw. */
export async function applyLayer(
  root: string,
  archive: AsyncIterable<Uint8Array>,
  spend: (bytes: number) => void,
): Promise<void> {
  const added = new Set<string>();
  for await (const entry of entries(ReadableStream.from(archive), { strict: true })) {
    const { folder, name } = await placeOf(root, entry.path);
    spend(Math.max(entry.size, LEAST_FILE_BYTES));
    if (!name) continue;
    await mkdir(folder, { recursive: true });
    const hidden = name.startsWith(WHITEOUT) ? name.slice(WHITEOUT.length) : undefined;
    if (name === OPAQUE) await removeEarlier(folder, added);
    else if (hidden !== undefined) {
      if (!['', '.', '..'].includes(hidden) && !added.has(join(folder, hidden)))
        await remove(join(folder, hidden));
    } else {
      await write(root, join(folder, name), entry);
      for (let path = join(folder, name); path !== root && !added.has(path); path = dirname(path))
        added.add(path);
    }
  }
}
