import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { openSource } from '../deploy/project-release.ts';
import { type Release, releaseNamed } from '../deploy/release.ts';
import { CliError } from '../errors.ts';
import { readTextFile } from '../text-file.ts';
import { defined } from './differences.ts';
import type { FileServer } from './project-file.ts';

export interface ServerRelease extends Release {
  /** The `binary_files` that are not on this machine, with where each was looked for. */
  absent?: Record<string, string>;
}

function documentOf(document: string, folder: string): string {
  if (/\n|^\s*\{/.test(document)) return document;
  const text = readTextFile(resolve(folder, document));
  if (text === undefined) throw new CliError(`There is no file ${document}.`, 'not_found');
  return text;
}

/** What a deploy of the file's server would send. Paths are relative to `folder`. */
export async function releaseOf(slug: string, server: FileServer, folder: string): Promise<ServerRelease> {
  const { path, policy: _policy, binary_files, openapi, definitions, ...settings } = defined(server);
  if (path !== undefined) {
    const { release } = openSource(resolve(folder, path), { entry: server.entry }, (config) => ({
      ...config,
      ...settings,
      slug,
      vars: { ...config.vars, ...settings.vars },
    }));
    return await release();
  }
  const places = Object.entries(binary_files ?? {});
  const isThere = ([, place]: [string, string]) => existsSync(resolve(folder, place));
  const read = places
    .filter(isThere)
    .map(([name, place]) => [name, readFileSync(resolve(folder, place), 'base64')]);
  const release = releaseNamed(slug, {
    ...settings,
    binary_files: binary_files && (Object.fromEntries(read) as Record<string, string>),
    openapi: openapi && { ...openapi, document: documentOf(openapi.document, folder) },
    definitions: definitions && documentOf(definitions, folder),
  });
  return { ...release, absent: Object.fromEntries(places.filter((place) => !isThere(place))) };
}
