import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { mkdtemp, readdir, stat } from 'node:fs/promises';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { removeFolder } from '../remove-folder.ts';

const PREFIX = 'berth-run-';
const OWNER_SOCKET = 'owner.sock';
/** A unix socket's path has about 100 bytes, and ours add some 50 to this. */
const LONGEST_PARENT = 50;

/**
 * The asynchronous `rm` calls `lstat` on each socket. Node 24 takes that result for the next path that it
 * resolves, and leaves pnpm's links unfollowed, so a lazy `import()` may not find its dependencies.
 */
async function remove(path: string): Promise<void> {
  try {
    rmSync(path, { recursive: true, force: true });
  } catch {
    // `berth dev` keeps its volumes here.
    await removeFolder(path);
  }
}

/** A refused connection means that the owner has died. A pid could belong to another container, or be reused. */
async function isAbandoned(path: string): Promise<boolean> {
  if ((await stat(path)).uid !== process.getuid?.()) return false;
  const socket = connect(join(path, OWNER_SOCKET));
  return once(socket, 'connect')
    .then(
      () => false,
      (error: NodeJS.ErrnoException) => error.code === 'ECONNREFUSED',
    )
    .finally(() => socket.destroy());
}

/** Makes a private directory for sockets and sandboxes' files, and clears away those that a `kill -9` left. */
export async function openRuntimeDir(): Promise<{ path: string } & AsyncDisposable> {
  const parent = tmpdir().length <= LONGEST_PARENT ? tmpdir() : '/tmp';
  const others = (await readdir(parent))
    .filter((name) => name.startsWith(PREFIX))
    .map((name) => join(parent, name));
  await Promise.allSettled(others.map(async (other) => (await isAbandoned(other)) && remove(other)));

  const path = await mkdtemp(join(parent, PREFIX));
  const owner = createServer((socket) => socket.destroy()).listen(join(path, OWNER_SOCKET));
  await once(owner, 'listening');
  return {
    path,
    async [Symbol.asyncDispose]() {
      owner.close();
      await remove(path);
    },
  };
}
