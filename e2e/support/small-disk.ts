import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmdirSync, rmSync, statfsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const MB = 1024 * 1024;

export interface SmallDisk extends Disposable {
  path: string;
  /** As another program would. */
  fillUntil(freeMb: number): void;
  /** Removes what `fillUntil` wrote. */
  empty(): void;
}

/** A file system in memory. Undefined where this user may not mount one. */
export function mountSmallDisk(sizeMb: number): SmallDisk | undefined {
  const path = mkdtempSync(join(tmpdir(), 'berth-disk-'));
  try {
    execFileSync('mount', ['-t', 'tmpfs', '-o', `size=${sizeMb}m`, 'tmpfs', path], { stdio: 'ignore' });
  } catch {
    rmdirSync(path);
    return undefined;
  }
  const filler = join(path, 'filler');
  const empty = () => rmSync(filler, { force: true });
  return {
    path,
    empty,
    fillUntil(freeMb) {
      empty();
      const { bavail, bsize } = statfsSync(path);
      // What is written meanwhile may take a little of it, and then this is refused whole.
      execFileSync('fallocate', [
        '--length',
        String(bavail * bsize - Math.max(freeMb * MB, 64 * 1024)),
        filler,
      ]);
    },
    [Symbol.dispose]() {
      execFileSync('umount', ['--lazy', path]);
      rmdirSync(path);
    },
  };
}

export function mayMount(): boolean {
  using disk = mountSmallDisk(1);
  return disk !== undefined;
}
