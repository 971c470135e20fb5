import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

const run = promisify(execFile);

/**
 * For a folder that may hold a process's files. Node's `rm` fails on a path that is too long, or a folder without
 * write permission, such as overlayfs's work folder. `rm` and `chmod` follow no links.
 */
export async function removeFolder(path: string): Promise<void> {
  await run('rm', ['-rf', '--', path]).catch(async () => {
    await run('chmod', ['-R', 'u+rwX', '--', path]).catch(() => {});
    await run('rm', ['-rf', '--', path]);
  });
}
