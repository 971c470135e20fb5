import { packageOf } from '../../javascript/specifiers.ts';

const MISSING_MODULES: Record<string, string> = {
  child_process: 'start child processes',
  cluster: 'start child processes',
  worker_threads: 'start threads',
  dgram: 'use UDP',
  sqlite: 'open SQLite databases',
};
const FILE_MODULES = /^(fs|fs\/promises|module)$/;
const DISK_WRITE = /\b((?:write|append)File(?:Sync)?|createWriteStream)\s*\(/;
const MAX_NAMES = 5;

function nameAll(paths: Iterable<string>): string {
  const names = [...new Set([...paths].map((path) => packageOf(path) ?? path))].toSorted();
  const more = names.length - MAX_NAMES;
  return names.slice(0, MAX_NAMES).join(', ') + (more > 0 ? ` and ${more} more` : '');
}

/**
 * Gathers what a bundle does that an isolate cannot. These are warnings, because many packages import
 * such things for a feature that the server never uses.
 */
export class Obstacles {
  readonly #importers = new Map<string, Set<string>>();
  readonly #writers = new Set<string>();
  readonly #addons = new Set<string>();

  sawImport(builtin: string, importer: string): void {
    this.#importers.set(builtin, (this.#importers.get(builtin) ?? new Set<string>()).add(importer));
  }

  sawSource(path: string, source: string): void {
    if (DISK_WRITE.test(source)) this.#writers.add(path);
  }

  sawAddon(importer: string): void {
    this.#addons.add(importer);
  }

  /** The modules that can read files at run time. */
  get fileUsers(): string[] {
    return [...this.#importers].flatMap(([builtin, paths]) => (FILE_MODULES.test(builtin) ? [...paths] : []));
  }

  /**
   * Why the project should run as a process, in words that follow "because". Dependencies often import what
   * they never use, so for them only addons and child processes count, and not as certain. For a kit server's
   * dependencies, only addons count.
   */
  needOfProcess(usesKit: boolean): { reason: string; isCertain: boolean } | undefined {
    const isOwn = (path: string) => !packageOf(path);
    const needs: [importers: string[], what: string][] = [
      ...Object.entries(MISSING_MODULES).map(([builtin, ability]): [string[], string] => [
        [...(this.#importers.get(builtin) ?? [])].filter(
          (path) => isOwn(path) || (builtin === 'child_process' && !usesKit),
        ),
        `imports node:${builtin}, and an isolate cannot ${ability}`,
      ]),
      [[...this.#addons], 'loads a native addon, and an isolate cannot'],
      [
        this.fileUsers.filter((path) => isOwn(path) && this.#writers.has(path)),
        'writes files, and an isolate keeps none',
      ],
    ];
    const own = needs.find(([importers]) => importers.some(isOwn));
    const [importers, what] = own ?? needs.find(([{ length }]) => length > 0) ?? [];
    const [first] = own ? own[0].filter(isOwn) : (importers ?? []);
    return first === undefined
      ? undefined
      : { reason: `${nameAll([first])} ${what}`, isCertain: own !== undefined };
  }

  get warnings(): string[] {
    const warnings = Object.entries(MISSING_MODULES).flatMap(([builtin, ability]) => {
      const importers = this.#importers.get(builtin);
      if (!importers) return [];
      return `node:${builtin} is imported by ${nameAll(importers)}. An isolate cannot ${ability}, so code that tries will throw.`;
    });
    if (this.#addons.size > 0) {
      warnings.push(
        `A native addon is loaded by ${nameAll(this.#addons)}. An isolate cannot load native addons, so code that needs one will throw.`,
      );
    }
    const writers = this.fileUsers.filter((path) => this.#writers.has(path));
    if (writers.length > 0) {
      warnings.push(
        `Files are written with node:fs by ${nameAll(writers)}. An isolate has no lasting disk: a write fails unless it is in os.tmpdir(), which ends with the process.`,
      );
    }
    return warnings;
  }
}

/** The source of a module that stands in for one that cannot be bundled, and fails only if it is loaded. */
export const throwingModule = (message: string) =>
  `module.exports = {}; throw Object.assign(new Error(${JSON.stringify(message)}), { code: 'MODULE_NOT_FOUND' });`;

export const addonModule = (importer: string) =>
  throwingModule(`${packageOf(importer) ?? importer} needs a native addon, which an isolate cannot load.`);
