import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { lstat, readdir, readFile, readlink, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { bytesOf } from '../supervisor/disk-usage.ts';

const SMALL_BYTES = 1024 * 1024;

/** The SHA-256 of a folder's names, contents and links, and its size. Sockets and pipes are removed from it. */
export async function fingerprintOf(root: string): Promise<{ digest: string; bytes: number }> {
  const hash = createHash('sha256');
  let bytes = 0;
  async function add(name: string): Promise<void> {
    const path = join(root, name);
    const stats = await lstat(path);
    const facts = (...more: unknown[]) => hash.update(`${JSON.stringify([name, ...more])}\n`);
    bytes += bytesOf(stats);
    if (stats.isSymbolicLink()) facts('link', await readlink(path));
    else if (stats.isDirectory()) {
      facts('folder');
      for (const inner of (await readdir(path)).sort()) await add(`${name}/${inner}`);
    } else if (stats.isFile()) {
      facts(stats.size, (stats.mode & 0o111) !== 0);
      if (stats.size <= SMALL_BYTES) hash.update(await readFile(path));
      else for await (const part of createReadStream(path)) hash.update(part as Buffer);
    } else await rm(path);
  }
  await add('.');
  return { digest: hash.digest('hex'), bytes };
}
