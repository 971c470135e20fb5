import { lchownSync, lstatSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/**
 * Makes `path` a plain folder or file under `root`, and returns its full path. Links on the way are replaced,
 * because a tenant's link could lead to the host's files. The tenant's programs cannot race with this: a
 * volume has one writer.
 */
export function makePlain(root: string, path: string, isFolder: boolean, user: number): string {
  const names = path.split('/').filter(Boolean);
  if (names.includes('..')) throw new Error(`${path} leaves the sandbox`);
  let at = root;
  for (const [index, name] of names.entries()) {
    at = join(at, name);
    const wantsFolder = isFolder || index < names.length - 1;
    const found = lstatSync(at, { throwIfNoEntry: false });
    if (wantsFolder ? found?.isDirectory() : found?.isFile()) continue;
    if (found?.isDirectory() || found?.isFile())
      throw new Error(`${path} cannot be made, because a ${wantsFolder ? 'file' : 'folder'} is in its way`);
    if (found) rmSync(at);
    if (wantsFolder) mkdirSync(at);
    else writeFileSync(at, '');
    lchownSync(at, user, user);
  }
  return at;
}
