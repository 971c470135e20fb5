import { existsSync } from 'node:fs';
import { basename, dirname, join, parse, relative, resolve } from 'node:path';
import { toSlug } from '@berth/ui-shared/slug';
import { CliError } from '../errors.ts';
import { readTextFile, shownPath } from '../text-file.ts';
import { type BerthJson, parseBerthJson } from './berth-json.ts';
import { conventionalEntry, isFile, onlySourceFile, USUAL_ENTRIES } from './entry.ts';
import { readPackageJson, unscoped } from './package-json.ts';

/** A server's source on this machine. */
export interface LocalProject {
  root: string;
  /** Relative to the root. */
  entry: string;
  /** The slug of a server that is not registered under one. */
  name: string;
  config: BerthJson;
}

const PLAIN_NAMES = /^(server|index|main|app|api|src|routes|dist|build)$/;

/** The nearest folder, from this one up, that has a berth.json or a package.json. */
export function enclosingProject(folder: string): string | undefined {
  if (['berth.json', 'package.json'].some((name) => existsSync(join(folder, name)))) return folder;
  return dirname(folder) === folder ? undefined : enclosingProject(dirname(folder));
}

/** For a path that looks like a package, or has another tool's name for its source. */
function packageHint(path: string): string {
  if (/^\w{2,}:/.test(path)) return ' A package begins with npm: or pypi:, and an image with oci:.';
  if (path.startsWith('@')) return ` For a package, write npm:${path}.`;
  return /^[\w-]*mcp[\w-]*$/.test(path) ? ` For a package, write npm:${path} or pypi:${path}.` : '';
}

export function rootOf(path: string): string {
  const target = resolve(path);
  if (!existsSync(target))
    throw new CliError(`There is no file or folder ${path}.${packageHint(path)}`, 'not_found');
  return isFile(target) ? (enclosingProject(dirname(target)) ?? dirname(target)) : target;
}

export function readConfig(root: string): BerthJson {
  const file = join(root, 'berth.json');
  return parseBerthJson(readTextFile(file) ?? '', shownPath(file));
}

export function checkedEntry(root: string, entry: string, source: string): string {
  const path = resolve(root, entry.replaceAll('\\', '/'));
  if (isFile(path)) return relative(root, path);
  throw new CliError(`${source} names ${entry}, and ${shownPath(root)} has no such file.`, 'not_found');
}

export const findEntry = (root: string, { entry }: BerthJson) =>
  entry === undefined ? conventionalEntry(root) : checkedEntry(root, entry, '"entry" in berth.json');

export const nameOf = (root: string) => toSlug(unscoped(readPackageJson(root).name ?? basename(root)));

export function noEntry(root: string): CliError {
  return new CliError(
    `Found no server in ${resolve(root)}: there is no ${USUAL_ENTRIES.join(', ')}, no package.json with a bin or a main, and no Python project. ` +
      'Name the file, set "entry" or "command" in berth.json, or start a project with `berth init`.',
    'not_found',
  );
}

/** `path` is a folder or a file. */
export function openLocalProject(path: string, entryFlag?: string): LocalProject {
  const root = rootOf(path);
  const config = readConfig(root);
  const project = { root, name: nameOf(root), config };
  if (entryFlag !== undefined) return { ...project, entry: checkedEntry(root, entryFlag, '--entry') };

  if (!isFile(path)) {
    const entry = findEntry(root, config) ?? onlySourceFile(root);
    if (entry === undefined) throw noEntry(root);
    return { ...project, entry };
  }
  const entry = relative(root, path);
  if (entry === findEntry(root, config)) return { ...project, entry };
  // Another file of the project is another server, and must not replace the project's own.
  const { dir, name } = parse(entry);
  const own = [...dir.split('/'), name].findLast((part) => part && !PLAIN_NAMES.test(part));
  return {
    root,
    entry,
    name: toSlug(own ?? `${project.name}-${name}`),
    config: { ...config, slug: undefined },
  };
}
