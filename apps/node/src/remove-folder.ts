import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

const run = promisify(execFile);

/**
 * For a folder that may hold a process's files. Node's `rm` stops at a folder that is too deep to name, or whose
 * mode forbids emptying it, as an overlay's own does. Neither program follows a link.
 */
export async function removeFolder(path: string): Promise<void> {
  await run('rm', ['-rf', '--', path]).catch(async () => {
    await run('chmod', ['-R', 'u+rwX', '--', path]).catch(() => {});
    await run('rm', ['-rf', '--', path]);
  });
}
