import { readFile } from 'node:fs/promises';
import { relative, sep } from 'node:path';

export interface Project {
  root: string;
  /** Relative to `root`. */
  entry: string;
  /** What the server finds in `process.argv`, after its own path. */
  args?: string[];
}

/**
 * A file's path in the upload. A package lies directly under `node_modules`, wherever the package
 * manager put it, and nothing above the project is named.
 */
export function uploadPath(root: string, file: string): string {
  const path = relative(root, file).replaceAll(sep, '/');
  const from = path.startsWith('../') ? file.replaceAll(sep, '/') : path;
  const packages = from.lastIndexOf('node_modules/');
  return packages === -1 ? path.replace(/^(\.\.\/)+/, '') : from.slice(packages);
}

/** `TextDecoder` drops a byte order mark. */
export const readText = async (file: string) => new TextDecoder().decode(await readFile(file));

/** `.env`, `.env.local`, `prod.env`: these hold secrets, and never leave the machine. */
export const isEnvFile = (path: string) => /(^|\/)(\.env(\.[^/]*)?|[^/]*\.env)$/i.test(path);
