import { execFile, execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmdirSync, rmSync, statfsSync } from 'node:fs';
import { appendFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';

const MB = 1024 * 1024;

export interface SmallDisk extends Disposable {
  path: string;
  /** As another program would. */
  fillUntil(freeMb: number): void;
  /** Leaves no free block, until the result is disposed of. `isFull` says that a write was refused. */
  fill(): Promise<AsyncDisposable & { isFull: boolean }>;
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
  const resize = (bytes: number) => promisify(execFile)('mount', ['-o', `remount,size=${bytes}`, path]);
  return {
    path,
    empty,
    async fill() {
      const { blocks, bavail, bsize } = statfsSync(path);
      // Taking away its room is far quicker than writing to all of it.
      await resize((blocks - bavail) * bsize + 4 * MB).catch(() => {});
      const isFull = await appendFile(filler, Buffer.alloc(32 * MB)).then(
        () => false,
        ({ code }: NodeJS.ErrnoException) => code === 'ENOSPC',
      );
      return {
        isFull,
        async [Symbol.asyncDispose]() {
          await resize(sizeMb * MB);
          empty();
        },
      };
    },
    fillUntil(freeMb) {
      // What is written meanwhile may take some of the room, and then this is refused whole.
      for (let tries = 0; tries < 20; tries++) {
        empty();
        const { bavail, bsize } = statfsSync(path);
        const length = bavail * bsize - Math.max(freeMb * MB, 64 * 1024);
        if (spawnSync('fallocate', ['--length', String(length), filler]).status === 0) return;
      }
      throw new Error(`fallocate could not fill ${path}.`);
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
