/**
 * Reads a folder whose contents a tenant chose, and may be changing. Each name is looked up in an open folder and
 * without following a link, so nothing outside can be reached.
 */
import { type BigIntStats, constants } from 'node:fs';
import { chmod, type FileHandle, open, readdir, readlink } from 'node:fs/promises';
import { BYTES, type FolderEntry, O_PATH, fdPath } from './entries.ts';

const CHUNK_BYTES = 512 * 1024;
const REREADS = 3;
/** The permission bits to read a file, and to list and enter a folder. */
const [READ, ENTER] = [0o400, 0o500];

/** A file's `content` has exactly its `size`, and can be read only until the next entry is asked for. */
export interface ReadEntry {
  entry: FolderEntry;
  content?: Iterable<Buffer> | AsyncIterable<Buffer>;
}

interface Level {
  name: string;
  stats: BigIntStats;
  /** The names still to read, the next one last. */
  left: string[];
  wasLocked: boolean;
}

const codeOf = (error: unknown) => (error as NodeJS.ErrnoException).code;
const statOf = (handle: FileHandle) => handle.stat({ bigint: true });
const modeOf = ({ mode }: BigIntStats) => Number(mode & 0o7777n);
const isSame = (a: BigIntStats, b: BigIntStats) => a.ino === b.ino && a.dev === b.dev;

/** Ignores the errors that mean a file was just removed or replaced. */
function ifGone(error: unknown): undefined {
  if (!['ENOENT', 'ENOTDIR', 'ESTALE', 'EINVAL'].includes(codeOf(error) ?? '')) throw error;
}

/** Unless Berth is root, a mode can lock it out of files that it owns. Resolves to whether it changed the mode. */
async function unlock({ fd }: FileHandle, stats: BigIntStats, needed: number): Promise<boolean> {
  const uid = process.getuid?.();
  if (uid === 0 || Number(stats.uid) !== uid || (modeOf(stats) & needed) === needed) return false;
  await chmod(fdPath(fd), modeOf(stats) | needed);
  return true;
}

const lock = ({ fd }: FileHandle, stats: BigIntStats) => chmod(fdPath(fd), modeOf(stats)).catch(ifGone);

const find = ({ fd }: FileHandle, name: string) =>
  open(fdPath(fd, name), O_PATH | constants.O_NOFOLLOW).catch(ifGone);

/** The position of the walk. Only the current folder is open, so depth uses no extra descriptors. */
class Cursor implements AsyncDisposable {
  readonly levels: Level[] = [];
  here: FileHandle;

  constructor(private readonly top: FileHandle) {
    this.here = top;
  }

  /** Takes over the handle. */
  async enter(handle: FileHandle, name: string, stats: BigIntStats): Promise<void> {
    await this.#moveTo(handle);
    const level: Level = { name, stats, left: [], wasLocked: false };
    this.levels.push(level);
    level.wasLocked = await unlock(handle, stats, ENTER);
    level.left = (await readdir(fdPath(handle.fd), BYTES).catch(ifGone))?.sort().reverse() ?? [];
  }

  async leave(): Promise<void> {
    const [left, above] = [this.levels.pop(), this.levels.at(-1)];
    const parent = above && (await find(this.here, '..').catch(() => undefined));
    if (left?.wasLocked) await lock(this.here, left.stats);
    if (!above) return;
    if (parent) await this.#moveTo(parent);
    if (!parent || !isSame(await statOf(parent), above.stats)) await this.#descendAgain();
  }

  async [Symbol.asyncDispose](): Promise<void> {
    try {
      while (this.levels.some(({ wasLocked }) => wasLocked)) await this.leave();
    } finally {
      await this.#moveTo(this.top);
    }
  }

  /** A folder has been moved. The walk goes on from the deepest one that is still where it was. */
  async #descendAgain(): Promise<void> {
    await this.#moveTo(this.top);
    for (const [depth, { name, stats }] of this.levels.entries()) {
      if (depth === 0) continue;
      const next = await find(this.here, name);
      if (next && isSame(await statOf(next), stats)) await this.#moveTo(next);
      else {
        this.levels.length = depth;
        await next?.close();
      }
    }
  }

  async #moveTo(handle: FileHandle): Promise<void> {
    const before = this.here;
    this.here = handle;
    if (before !== this.top) await before.close();
  }
}

/** If the file has been truncated meanwhile, the rest is filled with zeros. */
async function* chunksOf(file: FileHandle, size: number): AsyncGenerator<Buffer> {
  for (let at = 0; at < size; at += CHUNK_BYTES) {
    const chunk = Buffer.alloc(Math.min(CHUNK_BYTES, size - at));
    for (let filled = 0, read = 1; read > 0 && filled < chunk.length; filled += read)
      ({ bytesRead: read } = await file.read(chunk, filled, chunk.length - filled, at + filled));
    yield chunk;
  }
}

/** A small file that changes while it is read is read again. */
async function contentOf(file: FileHandle, first: BigIntStats) {
  for (let stats = first, tries = 0; ; tries++) {
    const size = Number(stats.size);
    if (size > CHUNK_BYTES) return { size, content: chunksOf(file, size) };
    const content: Buffer[] = [];
    for await (const chunk of chunksOf(file, size)) content.push(chunk);
    const after = await statOf(file);
    if (tries === REREADS || (after.size === stats.size && after.mtimeNs === stats.mtimeNs))
      return { size, content };
    stats = after;
  }
}

/**
 * The top folder comes first, under the name `top`. Pipes, sockets and devices are left out, and so are the names
 * in the top folder that `without` lists. Yields nothing if there is no such folder.
 */
export async function* readFolder(path: string, without: string[] = []): AsyncGenerator<ReadEntry> {
  await using top = await open(path, O_PATH | constants.O_DIRECTORY).catch(ifGone);
  if (!top) return;
  const { isOpaque } = await import('./native.ts');
  await using cursor = new Cursor(top);
  const inodes = new Map<bigint, number>();
  const factsOf = (name: string, stats: BigIntStats) => ({
    depth: cursor.levels.length,
    name,
    mode: modeOf(stats),
    mtime: Number(stats.mtimeNs / 1000n),
  });
  async function enter(handle: FileHandle, name: string, stats: BigIntStats): Promise<ReadEntry> {
    const facts = factsOf(name, stats);
    await cursor.enter(handle, name, stats);
    return { entry: { ...facts, kind: 'folder', ...(isOpaque(fdPath(handle.fd)) && { opaque: true }) } };
  }

  yield await enter(top, 'top', await statOf(top));
  for (let level; (level = cursor.levels.at(-1));) {
    const name = level.left.pop();
    if (name === undefined) {
      await cursor.leave();
      continue;
    }
    if (cursor.levels.length === 1 && without.includes(name)) continue;
    await using opened = new AsyncDisposableStack();
    const handle = opened.use(await find(cursor.here, name));
    const stats = handle && (await statOf(handle).catch(ifGone));
    if (!stats) continue;
    const facts = factsOf(name, stats);
    const known = inodes.get(stats.ino);
    if (stats.isDirectory()) {
      opened.move();
      yield await enter(handle, name, stats);
    } else if (stats.isSymbolicLink()) {
      const target = await readlink(fdPath(cursor.here.fd, name), BYTES).catch(ifGone);
      if (target) yield { entry: { ...facts, kind: 'symlink', target } };
    } else if (stats.isCharacterDevice() && stats.rdev === 0n)
      yield { entry: { ...facts, kind: 'whiteout' } };
    else if (!stats.isFile()) continue;
    else if (stats.nlink > 1n && known !== undefined)
      yield { entry: { ...facts, kind: 'hardlink', inode: known } };
    else {
      const wasLocked = await unlock(handle, stats, READ);
      const file = opened.use(await open(fdPath(handle.fd)).finally(() => wasLocked && lock(handle, stats)));
      const inode = stats.nlink > 1n ? inodes.size : undefined;
      if (inode !== undefined) inodes.set(stats.ino, inode);
      const { size, content } = await contentOf(file, stats);
      yield { entry: { ...facts, kind: 'file', size, inode }, content };
    }
  }
}
