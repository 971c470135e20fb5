import type { Compose } from '@berth/contracts';
import { CliError } from '../errors.ts';
import { parseBerthJson } from '../project/berth-json.ts';
import { isFile } from '../project/entry.ts';
import { nameOf, readConfig, rootOf } from '../project/local-project.ts';
import { type Release, releaseNamed } from './release.ts';
import { type ServerOptions, settingsWithoutCode } from './settings.ts';

export interface SourceOptions {
  compose?: string[];
  mode?: Compose['mode'];
  search?: boolean;
}

/** Undefined unless the flags, or the folder's berth.json, describe a server that has no code. */
export function releaseWithoutCode(
  path: string,
  options: ServerOptions & SourceOptions,
): Release | undefined {
  const servers = options.compose?.flatMap((list) => list.split(',')).map((slug) => slug.trim());
  if (servers && options.slug === undefined)
    throw new CliError('--compose needs --slug, the name of the new server.');
  if (!servers && isFile(path)) return undefined;
  // The flag makes a server of its own, whatever project this folder holds.
  const root = servers ? undefined : rootOf(path);
  const { slug, ...request } = settingsWithoutCode(root ? readConfig(root) : parseBerthJson(''), options);
  if (servers) request.compose = { servers, mode: 'list' };
  const mode = options.search ? 'search' : options.mode;
  if (mode) {
    if (!request.compose)
      throw new CliError(
        `${options.search ? '--search' : '--mode'} is for a composed server. Add --compose.`,
      );
    request.compose.mode = mode;
  }
  if (!request.compose && !request.remote && !request.package) return undefined;
  if (request.package && options.args) request.package.args = options.args;
  return releaseNamed(slug ?? nameOf(root ?? '.'), request);
}
