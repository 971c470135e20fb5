/** Syncing a file does not sync its directory entry, so the directory must be synced too. */
import { mkdir, open, readdir } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';

export async function syncPath(path: string): Promise<void> {
  await using handle = await open(path, 'r');
  await handle.sync();
}

export async function syncTree(directory: string): Promise<void> {
  for (const name of await readdir(directory, { recursive: true })) await syncPath(join(directory, name));
  await syncPath(directory);
}

/** Makes the directory and its parents, for this user only, so that they outlast a power cut. */
export async function makeDurableDirectory(path: string): Promise<void> {
  const directory = resolve(path);
  const first = await mkdir(directory, { recursive: true, mode: 0o700 });
  if (first === undefined) return;
  for (let made = directory; made !== dirname(first); made = dirname(made)) await syncPath(dirname(made));
}
