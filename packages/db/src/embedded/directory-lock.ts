import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readdir, unlink } from 'node:fs/promises';
import { connect, createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

const WAIT_FOR_HOLDER_MS = 3000;
const LONGEST_PAUSE_MS = 200;

/** Also removes a dead process's claim. Names are never reused, so this cannot remove a live claim. */
async function isLive(claim: string): Promise<boolean> {
  const probe = connect(`./${claim}`);
  try {
    await once(probe, 'connect');
    return true;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code !== 'ECONNREFUSED' && code !== 'ENOENT') return true;
    // Not `rm`: after its `lstat` of a socket, Node 24 resolves the next import without following links.
    await unlink(claim).catch(() => {});
    return false;
  } finally {
    probe.destroy();
  }
}

/**
 * Holds the working directory until this process ends. A claim is a listening socket, which the
 * system frees at once however its holder dies. Each contender makes its claim before it looks for
 * others, so two cannot both find themselves alone. A holder that is just closing gets three seconds.
 */
export async function lockWorkingDirectory(): Promise<boolean> {
  const deadline = performance.now() + WAIT_FOR_HOLDER_MS;
  do {
    const claim = `lock-${randomUUID()}.sock`;
    // Relative, because a socket's path may be only about 100 bytes long.
    const server = createServer((probe) => probe.destroy()).listen(`./${claim}`);
    await once(server, 'listening');
    const others = (await readdir('.')).filter((name) => /^lock-.+\.sock$/.test(name) && name !== claim);
    if (!(await Promise.all(others.map(isLive))).includes(true)) return true;
    await once(server.close(), 'close');
    await sleep(Math.random() * LONGEST_PAUSE_MS);
  } while (performance.now() < deadline);
  return false;
}
