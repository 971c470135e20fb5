import {
  closeSync,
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
import { codeOf, int64s, mount, mountSetattr, umount } from './linux.ts';
import type { Mount, Overlay } from './messages.ts';
import { makePlain } from './plain-path.ts';

/**
 * Jails' mounts are prepared on a tmpfs here. bubblewrap may run as another user, so the path must be open to
 * all, and the supervisor does not need the real `/sys`.
 */
const STAGES = '/sys';
const TRIAL = `${STAGES}/trial`;

const NO_SETUID_OR_DEVICES = 0x6;
const BIND_ALL = 0x5000;
const DETACH = 2;
const RECURSIVE = 0x8000;
const AT_CWD = -100;

export function prepareStages(): void {
  mount('berth', STAGES, 'tmpfs', NO_SETUID_OR_DEVICES, 'mode=711');
  mkdirSync(TRIAL);
}

const makeReadOnly = (path: string, flags: number) =>
  mountSetattr(AT_CWD, path, flags, int64s(1, 0, 0, 0), 32);

/** One jail's mounts. They are needed here only until bubblewrap has copied them. */
export class JailFiles {
  readonly directory: string;
  readonly root: string;
  /** Holds the jail's `/tmp` and `/dev/shm`, so that one size limits both. */
  readonly scratch: string;
  /** Mounts that become read-only once all mount points in them exist. */
  readonly #fixed: string[] = [];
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
    for (const name of ['tmp', 'shm']) makePlain(this.scratch, name, true, this.user);
    for (const each of mounts) this.#apply(each);
    for (const path of ['/proc', '/dev', '/tmp']) this.#mountPoint(path, true);
    // A root that is only in memory is made read-only, because writes to it would be silently lost.
    if (!mounts.some(({ path, type }) => path === '/' && type === 'overlay')) this.#fixed.push(this.root);
    for (const point of this.#fixed) makeReadOnly(point, 0);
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

  /** Also removes bubblewrap's copy of the mounts, so call it only after the jail has ended. */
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
      case 'overlay':
        return mountOverlay(this.#mountPoint(part.path, true), [part.source, part.changes, part.work]);
      case 'fixed': {
        const inMemory = (name: string) => makePlain(this.directory, name, true, this.user);
        const point = this.#mountPoint(part.path, true);
        mountOverlay(point, [part.source, inMemory('upper'), inMemory('work')]);
        return void this.#fixed.push(point);
      }
    }
  }

  #bind(source: string, path: string): string {
    const point = this.#mountPoint(path, statSync(source).isDirectory());
    mount(source, point, null, BIND_ALL, null);
    return point;
  }

  #mountPoint(path: string, isFolder: boolean): string {
    return makePlain(this.root, path, isFolder, this.user);
  }
}

/** The folders are named by descriptor, because a comma in a path would end the option. */
function mountOverlay(target: string, folders: [lower: string, upper: string, work: string]): void {
  using closing = new DisposableStack();
  const [lower, upper, work] = folders.map(
    (path) => `/proc/self/fd/${closing.adopt(openSync(path, 'r'), closeSync)}`,
  );
  mount(
    'overlay',
    target,
    'overlay',
    NO_SETUID_OR_DEVICES,
    `lowerdir=${lower},upperdir=${upper},workdir=${work},userxattr`,
  );
}

const overlayDisks = new Set<number>();

/** Whether the disk of `changes` supports an overlay. Only success is cached, because a failed attempt is cheap. */
export function holdsOverlays({ source, changes, work }: Overlay): boolean {
  const { dev } = statSync(changes);
  if (overlayDisks.has(dev)) return true;
  try {
    mountOverlay(TRIAL, [source, changes, work]);
  } catch (error) {
    if (codeOf(error) === 'EINVAL') return false;
    throw error;
  }
  umount(TRIAL, DETACH);
  overlayDisks.add(dev);
  return true;
}
