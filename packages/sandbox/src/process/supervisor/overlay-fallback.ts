/**
 * Some disks, such as NFS, cannot hold an overlay's changes. There a volume gets a copy of the server's own
 * folders, without their dependencies. Copies get this modification time, which shows later that they are
 * unchanged.
 */
import {
  copyFile,
  lchown,
  lstat,
  lutimes,
  mkdir,
  readdir,
  readFile,
  readlink,
  rm,
  symlink,
  writeFile,
} from 'node:fs/promises';
import { join } from 'node:path';
import { walk } from './folders.ts';
import type { Mount, Overlay } from './messages.ts';
import { makePlain } from './plain-path.ts';

const UNCHANGED = new Date('1999-09-09T09:09:09Z');
/** The file that names the install which was copied. */
const MARK = '.berth-copies';
const DEPENDENCIES = ['node_modules', 'site-packages', '.venv', 'venv'];

const statOf = (path: string) => lstat(path).catch(() => undefined);

async function copiedFrom(changes: string): Promise<string | undefined> {
  const mark = join(changes, MARK);
  const stats = await statOf(mark);
  return stats?.isFile() && stats.size < 4096 ? await readFile(mark, 'utf8') : undefined;
}

/** Leaves only what the server has written, which is all that an overlay expects. */
export async function removeCopies(changes: string): Promise<void> {
  if ((await copiedFrom(changes)) === undefined) return;
  for await (const [path, stats] of walk(Buffer.from(changes)))
    if (!stats.isDirectory() && stats.mtimeMs === UNCHANGED.getTime()) await rm(path);
  await rm(join(changes, MARK));
}

async function copyMissing(from: string, to: string, user: number, skipped: string[] = []): Promise<void> {
  for (const entry of await readdir(from, { withFileTypes: true })) {
    const [source, target] = [join(from, entry.name), join(to, entry.name)];
    if (skipped.includes(entry.name)) continue;
    const found = await statOf(target);
    if (!found) {
      if (entry.isDirectory()) await mkdir(target);
      else
        await (entry.isSymbolicLink() ? symlink(await readlink(source), target) : copyFile(source, target));
      await lchown(target, user, user);
      await lutimes(target, UNCHANGED, UNCHANGED);
    }
    if (entry.isDirectory() && (found?.isDirectory() ?? true)) await copyMissing(source, target, user);
  }
}

/** The mounts that take an overlay's place. */
export async function withCopies(
  { source, changes, path, ownFolders }: Overlay & Mount,
  user: number,
): Promise<Mount[]> {
  const isCurrent = (await copiedFrom(changes)) === source;
  const mark = async (text: string) => {
    await rm(join(changes, MARK), { recursive: true, force: true });
    await writeFile(join(changes, MARK), text, { flag: 'wx' });
  };
  if (!isCurrent) await removeCopies(changes).then(() => mark('unfinished'));
  const mounts: Mount[] = ownFolders.includes('') ? [] : [{ type: 'fixed', source, path }];
  for (const own of ownFolders) {
    const [from, to] = [join(source, own), makePlain(changes, own, true, user)];
    const shared: string[] = [];
    for (const name of DEPENDENCIES) if ((await statOf(join(from, name)))?.isDirectory()) shared.push(name);
    if (!isCurrent) await copyMissing(from, to, user, [...shared, MARK]);
    mounts.push(
      { type: 'writable', source: to, path: join(path, own) },
      ...shared.map((name): Mount => ({
        type: 'read-only',
        source: join(from, name),
        path: join(path, own, name),
      })),
    );
  }
  if (!isCurrent) await mark(source);
  return mounts;
}
