import { globSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

export const ROOT = join(import.meta.dirname, '../..');

export interface Manifest {
  name: string;
  version: string;
  dependencies?: Record<string, string>;
}

export interface Workspace extends Manifest {
  directory: string;
}

export const readManifest = (directory: string) =>
  JSON.parse(readFileSync(join(directory, 'package.json'), 'utf8')) as Manifest;

/** The CLI, and every package of ours that it needs at run time. */
export function shippedWorkspaces(): Workspace[] {
  const all = globSync('{apps,packages,examples}/*/package.json', { cwd: ROOT })
    .map((path) => join(ROOT, dirname(path)))
    .map((directory) => ({ ...readManifest(directory), directory }));
  const shipped = new Set(all.filter(({ name }) => name === '@berth/cli'));
  for (const { dependencies = {} } of shipped)
    for (const other of all) if (other.name in dependencies) shipped.add(other);
  return [...shipped];
}
