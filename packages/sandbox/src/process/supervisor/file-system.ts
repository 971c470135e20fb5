/** Puts a jail's file system together, in the supervisor's own mount namespace. */
import {
  closeSync,
  lchownSync,
  lstatSync,
  mkdirSync,
  openSync,
  rmdirSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { int64s, mount, mountSetattr, umount } from './linux.ts';
import type { Mount } from './messages.ts';

/** bubblewrap may run as another user, so this must be open to all. The supervisor has no use for what it hides. */
const STAGES = '/sys';

const NO_SETUID_OR_DEVICES = 0x6;
const BIND_ALL = 0x5000;
const DETACH = 2;
const RECURSIVE = 0x8000;
const AT_CWD = -100;

export function prepareStages(): void {
  mount('berth', STAGES, 'tmpfs', NO_SETUID_OR_DEVICES, 'mode=711');
}

const makeReadOnly = (path: string, flags: number) =>
  mountSetattr(AT_CWD, path, flags, int64s(1, 0, 0, 0), 32);

/** One jail's mounts. They are needed here only until bubblewrap has copied them. */
export class Stage {
  readonly directory: string;
  readonly root: string;
  /** Holds the jail's `/tmp` and `/dev/shm`, so that one size limits both. */
  readonly scratch: string;
  #files = 0;

  constructor(
    jail: number,
    private readonly user: number,
  ) {
    this.directory = join(STAGES, String(jail));
    this.root = join(this.directory, 'root');
    this.scratch = join(this.directory, 'scratch');
    mkdirSync(this.directory);
    mount('berth', this.directory, 'tmpfs', NO_SETUID_OR_DEVICES, 'mode=755');
  }

  build(mounts: Mount[], scratchBytes: number): void {
    for (const path of [this.root, this.scratch]) mkdirSync(path);
    mount('berth', this.root, 'tmpfs', NO_SETUID_OR_DEVICES, 'mode=755');
    // An inode takes about a kilobyte of the kernel's memory.
    const size = `size=${scratchBytes},nr_inodes=${Math.ceil(scratchBytes / 16_384)}`;
    mount('berth', this.scratch, 'tmpfs', NO_SETUID_OR_DEVICES, size);
    for (const name of ['tmp', 'shm']) this.#make(join(this.scratch, name), true);
    for (const each of mounts) this.#apply(each);
    for (const path of ['/proc', '/dev', '/tmp']) this.#mountPoint(path, true);
    // What is written to a root that is only in memory would be lost without a word.
    if (!mounts.some(({ path, type }) => path === '/' && type === 'overlay')) makeReadOnly(this.root, 0);
  }

  /** Returns the path of a new file that is only in memory. */
  file(content: string | Buffer): string {
    const path = join(this.directory, String(this.#files++));
    writeFileSync(path, content, { mode: content.indexOf('#!') === 0 ? 0o755 : 0o644 });
    return path;
  }

  detach(): void {
    umount(this.directory, DETACH);
  }

  /** This takes bubblewrap's copy away too, so call it only when the jail has ended. */
  remove(): void {
    rmdirSync(this.directory);
  }

  #apply(part: Mount): void {
    switch (part.type) {
      case 'writable':
        return void this.#bind(part.source, part.path);
      case 'read-only':
        return void makeReadOnly(this.#bind(part.source, part.path), RECURSIVE);
      case 'text':
        return void makeReadOnly(this.#bind(this.file(part.text), part.path), 0);
      case 'empty':
        return void mount('berth', this.#mountPoint(part.path, true), 'tmpfs', 1, 'mode=755');
      case 'link': {
        if (part.ifAbsent && lstatSync(join(this.root, part.path), { throwIfNoEntry: false })) return;
        const path = this.#mountPoint(part.path, false);
        rmSync(path);
        return symlinkSync(part.to, path);
      }
      case 'overlay': {
        // By descriptor, because a comma in a path would end the option.
        using closing = new DisposableStack();
        const [lower, upper, work] = [part.source, part.changes, part.work].map(
          (path) => `/proc/self/fd/${closing.adopt(openSync(path, 'r'), closeSync)}`,
        );
        const options = `lowerdir=${lower},upperdir=${upper},workdir=${work},userxattr`;
        mount('overlay', this.#mountPoint(part.path, true), 'overlay', NO_SETUID_OR_DEVICES, options);
      }
    }
  }

  #bind(source: string, path: string): string {
    const point = this.#mountPoint(path, statSync(source).isDirectory());
    mount(source, point, null, BIND_ALL, null);
    return point;
  }

  /**
   * Makes `path` a plain folder or file. A tenant may have left a link on the way, which would lead to the host's
   * files from here, so links are replaced. None of its programs runs meanwhile: a volume has one writer.
   */
  #mountPoint(path: string, isFolder: boolean): string {
    const names = path.split('/').filter(Boolean);
    if (names.includes('..')) throw new Error(`${path} leaves the sandbox`);
    let at = this.root;
    for (const [index, name] of names.entries()) {
      at = join(at, name);
      const wantsFolder = isFolder || index < names.length - 1;
      const found = lstatSync(at, { throwIfNoEntry: false });
      if (wantsFolder ? found?.isDirectory() : found?.isFile()) continue;
      if (found?.isDirectory() || found?.isFile())
        throw new Error(`${path} cannot be made, because a ${wantsFolder ? 'file' : 'folder'} is in its way`);
      if (found) rmSync(at);
      this.#make(at, wantsFolder);
    }
    return at;
  }

  #make(path: string, isFolder: boolean): void {
    if (isFolder) mkdirSync(path);
    else writeFileSync(path, '');
    lchownSync(path, this.user, this.user);
  }
}
