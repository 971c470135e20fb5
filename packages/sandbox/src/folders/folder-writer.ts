import {
  chmodSync,
  closeSync,
  constants,
  fchmodSync,
  futimesSync,
  linkSync,
  lutimesSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  rmSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { BYTES, type FolderEntry, O_PATH, fdPath } from './entries.ts';
import type * as Native from './native.ts';

const A_FOLDER = O_PATH | constants.O_DIRECTORY | constants.O_NOFOLLOW;
/** A restored program must not be setuid or setgid to whoever restored it. */
const WITHOUT_SETUID = 0o1777;

/** A string, because Node treats a negative number as the current time. */
const timeOf = ({ mtime }: FolderEntry) => String(mtime / 1e6);

/**
 * Creates a folder from the entries of `readFolder`. It never opens or replaces an existing file, and enters
 * only folders that it created, so no entry can write outside the folder.
 */
export class FolderWriter implements Disposable {
  /** The folders from the top to the current one. A folder's mode and time are set when it is left. */
  readonly #entered: FolderEntry[] = [];
  #here: number | undefined;
  #file: { fd: number; entry: FolderEntry & { kind: 'file' }; left: number } | undefined;
  /** A temporary folder with a link to each hard-linked file, because the file's own path may be too long to use. */
  #inodes: string | undefined;

  private constructor(
    private readonly path: string,
    private readonly native: typeof Native,
  ) {}

  /** Nothing may be at `path` yet, and nobody else may write there. */
  static async at(path: string): Promise<FolderWriter> {
    return new FolderWriter(path, await import('./native.ts'));
  }

  add(entry: FolderEntry): void {
    this.#endFile();
    if (this.#here === undefined && entry.depth === 0 && entry.kind === 'folder') {
      mkdirSync(this.path, 0o700);
      // Its owner has to be able to move it.
      return this.#enter(this.path, { ...entry, mode: entry.mode | 0o700 });
    }
    if (this.#here === undefined || entry.depth === 0 || entry.depth > this.#entered.length)
      throw new Error('an entry is in no folder');
    while (this.#entered.length > entry.depth) this.#leave(this.#here);
    const path = fdPath(this.#here, entry.name);
    switch (entry.kind) {
      case 'folder':
        mkdirSync(path, 0o700);
        if (entry.opaque) this.native.makeOpaque(path);
        return this.#enter(path, entry);
      case 'file':
        this.#file = { fd: openSync(path, 'wx', 0o600), entry, left: entry.size };
        if (entry.inode !== undefined) linkSync(path, this.#nameOf(entry.inode));
        return;
      case 'hardlink':
        return linkSync(this.#nameOf(entry.inode), path);
      case 'symlink':
        symlinkSync(Buffer.from(entry.target, BYTES), path);
        return lutimesSync(path, timeOf(entry), timeOf(entry));
      case 'whiteout':
        return this.native.makeWhiteout(path);
    }
  }

  /** The next bytes of the file that was added last. */
  write(bytes: Buffer): void {
    if (!this.#file || bytes.length > this.#file.left) throw new Error('some bytes belong to no file');
    this.#file.left -= bytes.length;
    writeFileSync(this.#file.fd, bytes);
  }

  end(): void {
    this.#endFile();
    while (this.#here !== undefined && this.#entered.length > 0) this.#leave(this.#here);
  }

  [Symbol.dispose](): void {
    for (const fd of [this.#file?.fd, this.#here]) if (fd !== undefined) closeSync(fd);
    this.#file = this.#here = undefined;
    if (this.#inodes) rmSync(this.#inodes, { recursive: true, force: true });
  }

  #nameOf(inode: number): string {
    return join((this.#inodes ??= mkdtempSync(join(dirname(this.path), 'inodes-'))), String(inode));
  }

  #endFile(): void {
    if (!this.#file) return;
    const { fd, entry, left } = this.#file;
    if (left > 0) throw new Error('a file is cut short');
    fchmodSync(fd, entry.mode & WITHOUT_SETUID);
    futimesSync(fd, timeOf(entry), timeOf(entry));
    this.#file = undefined;
    closeSync(fd);
  }

  #enter(path: string | Buffer, entry: FolderEntry): void {
    const before = this.#here;
    this.#here = openSync(path, A_FOLDER);
    this.#entered.push(entry);
    if (before !== undefined) closeSync(before);
  }

  #leave(fd: number): void {
    const entry = this.#entered.pop() as FolderEntry;
    this.#here = openSync(fdPath(fd, '..'), A_FOLDER);
    utimesSync(fdPath(fd), timeOf(entry), timeOf(entry));
    chmodSync(fdPath(fd), entry.mode & WITHOUT_SETUID);
    closeSync(fd);
  }
}

/** Resolves when all that was written to the folder's disk would outlast a power cut. */
export async function syncDiskOf(folder: string): Promise<void> {
  const native = await import('./native.ts');
  using closing = new DisposableStack();
  native.syncDiskOf(closing.adopt(openSync(folder, 'r'), closeSync));
}
