import { once } from 'node:events';
import { relative, sep } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type FSWatcher, watch } from 'chokidar';
import { messageOf } from '../errors.ts';
import { enclosingProject } from '../project/local-project.ts';
import { warn } from '../terminal/output.ts';

/** Editors save in several steps, and formatters save again. */
const SETTLE_MS = 100;
const SOURCE = /\.([cm]?[jt]sx?|json|py|toml)$|(^|[\\/])\.env$/;

const isSkipped = (part: string) => part === 'node_modules' || /^\.(?!env$|\.$)/.test(part);

/** Watches the whole project, not only what was bundled: the cure for a failed build may be a new file. */
export class SourceWatcher implements AsyncDisposable {
  readonly #watcher: FSWatcher;
  readonly #inputs = new Set<string>();
  #changed = Promise.withResolvers<void>();

  private constructor(private readonly root: string) {
    this.#watcher = watch(root, {
      ignoreInitial: true,
      ignorePermissionErrors: true,
      // A lone file may be in a folder as large as someone's home.
      depth: enclosingProject(root) === root ? undefined : 2,
      ignored: (path) => this.#skips(path),
    })
      .on('all', (_event, path) => (SOURCE.test(path) || this.#inputs.has(path)) && this.#changed.resolve())
      .on('error', (error) => warn(`Some saves may go unnoticed: ${messageOf(error)}`));
  }

  static async start(root: string): Promise<SourceWatcher> {
    const watcher = new SourceWatcher(root);
    await once(watcher.#watcher, 'ready').catch(() => {});
    return watcher;
  }

  #skips(path: string): boolean {
    return relative(this.root, path).split(sep).some(isSkipped);
  }

  /** Adds what a build read, which may lie outside the project or be of another kind. */
  include(inputs: string[]): void {
    const added = inputs.filter((path) => !this.#inputs.has(path) && !this.#skips(path));
    for (const path of added) this.#inputs.add(path);
    this.#watcher.add(added);
  }

  /** Resolves once something has changed since it last did, so no save during a reload is lost. */
  async nextChange(): Promise<void> {
    await this.#changed.promise;
    await sleep(SETTLE_MS);
    this.#changed = Promise.withResolvers();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.#watcher.close();
  }
}
