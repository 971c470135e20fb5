/** Reading and writing on the host, in a folder whose contents a tenant chose. Its links must not lead out of it. */
import { lstat, readdir, readFile, readlink } from 'node:fs/promises';
import { join, relative } from 'node:path';

const MOST_LINKS = 40;
const MOST_TEXT_BYTES = 32 * 1024 * 1024;

/** Where `path` leads if `root` is taken for `/`. No link is left in the result, which need not exist. */
export async function resolveIn(root: string, path: string): Promise<string> {
  const done: string[] = [];
  const left = path.split('/').reverse();
  for (let links = 0, name = left.pop(); name !== undefined; name = left.pop()) {
    if (name === '..') done.pop();
    if (['', '.', '..'].includes(name)) continue;
    const target = await readlink(join(root, ...done, name)).catch(() => undefined);
    if (target === undefined) {
      done.push(name);
      continue;
    }
    if (++links > MOST_LINKS) throw Object.assign(new Error(`${path} leads in a circle`), { code: 'ELOOP' });
    if (target.startsWith('/')) done.length = 0;
    left.push(...target.split('/').reverse());
  }
  return join(root, ...done);
}

/** Installed files, which no process is changing. */
export class RootedFiles {
  constructor(readonly root: string) {}

  async has(path: string): Promise<boolean> {
    return (await this.#find(path)) !== undefined;
  }

  async isFile(path: string): Promise<boolean> {
    return (await this.#find(path))?.stats.isFile() === true;
  }

  /** Undefined unless it is a plain file. */
  async text(path: string): Promise<string | undefined> {
    const found = await this.#find(path);
    if (!found?.stats.isFile() || found.stats.size > MOST_TEXT_BYTES) return undefined;
    return new TextDecoder().decode(await readFile(found.path));
  }

  /** Where each of them that is a folder really is, relative to the root. */
  async foldersAt(paths: string[]): Promise<string[]> {
    const found = await Promise.all(paths.map((path) => this.#find(path)));
    return found.flatMap((each) => (each?.stats.isDirectory() ? relative(this.root, each.path) : []));
  }

  async list(path: string): Promise<string[]> {
    const found = await this.#find(path);
    return found?.stats.isDirectory() ? (await readdir(found.path)).sort() : [];
  }

  async #find(given: string) {
    try {
      const path = await resolveIn(this.root, given);
      return { path, stats: await lstat(path) };
    } catch {
      return undefined;
    }
  }
}
