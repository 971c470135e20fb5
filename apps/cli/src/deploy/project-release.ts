import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { usesKit } from '@berth/sandbox/local';
import { CliError } from '../errors.ts';
import type { BerthJson } from '../project/berth-json.ts';
import { conventionalEntry } from '../project/entry.ts';
import { findEntry, openLocalProject } from '../project/local-project.ts';
import {
  asksForProcess,
  filesOf,
  openProcessProject,
  type ProcessProject,
} from '../project/process-project.ts';
import { registersServers } from './kit-source.ts';
import { buildRelease, type Release } from './release.ts';
import { type ServerOptions, withFlags } from './settings.ts';

/** The platform installs its dependencies, so only its own files are sent. */
function processRelease(project: ProcessProject, asIsolate: () => Promise<Release>): Release {
  const { $schema: _schema, entry: _entry, slug, ...settings } = project.config;
  if (settings.runtime === 'isolate')
    throw new CliError(
      'An isolate runs only JavaScript, with no `command` or `config_files`. Leave `runtime` out.',
    );
  const paths = filesOf(project);
  const [files, binary_files]: [Record<string, string>, Record<string, string>] = [{}, {}];
  for (const path of paths) {
    const bytes = readFileSync(join(project.root, path));
    if (isUtf8(bytes) && !bytes.includes(0)) files[path] = bytes.toString();
    else binary_files[path] = bytes.toString('base64');
  }
  const isKit = !settings.command && usesKit(files);
  // A kit server starts from the file that an isolate would start from.
  const usual = isKit ? conventionalEntry(project.root) : undefined;
  const entry = project.entry ?? paths.find((path) => path === usual);
  const mayHaveSeveral = isKit && registersServers(files);
  return {
    request: { ...settings, runtime: 'process', files, binary_files, entry },
    slug: slug ?? (mayHaveSeveral ? undefined : project.name),
    name: slug ?? project.name,
    forListing: asIsolate,
    warnings: [],
    inputs: paths.map((path) => join(project.root, path)),
  };
}

/** Reads no source, so a wrong path or flag is told at once. `adjust` changes berth.json before the flags do. */
export function openSource(path: string, options: ServerOptions, adjust = (config: BerthJson) => config) {
  const settle = (config: BerthJson) => withFlags(adjust(config), options);
  const openLocal = () => {
    const found = openLocalProject(path, options.entry);
    return { ...found, config: settle(found.config) };
  };
  const bundled = async () => (await buildRelease(openLocal())).release;
  const forProcess = openProcessProject(path, options.entry, settle);
  if (forProcess) return { root: forProcess.root, release: async () => processRelease(forProcess, bundled) };

  const project = openLocal();
  async function release(): Promise<Release> {
    const { root, entry, config } = project;
    if (asksForProcess(config)) return processRelease(project, bundled);
    const { release: isolate, needOfProcess: need } = await buildRelease(project);
    if (!need || config.runtime === 'isolate') return isolate;
    const codes = [
      'runtime_unavailable',
      ...(need.isCertain ? [] : ['install_failed', 'startup_failed', 'too_large']),
    ];
    // Its entry is named only if the platform would not find it: a build script may make a better one.
    const isUsual = entry === findEntry(root, { ...config, entry: undefined });
    const asProcess = processRelease({ ...project, entry: isUsual ? undefined : entry }, bundled);
    return { ...asProcess, choice: { reason: need.reason, codes, asIsolate: async () => isolate } };
  }
  return { root: project.root, release };
}
