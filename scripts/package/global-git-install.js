/**
 * Mends `npm install --global git+…`, which npm breaks for any package that has to be built. To prepare
 * its temporary clone, npm runs a second install, which inherits `--global`. That one deletes the
 * destination, with the dependencies already in it, and leaves a link to the clone. Runs on Node 20.
 */
import { lstatSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { step } from '../launcher/processes.js';

const { npm_config_global, npm_config_location, npm_config_global_prefix, _PACOTE_NO_PREPARE_ } = process.env;

/** Undefined in any other kind of install. */
export function globalDestination(root, name) {
  const isGlobal = npm_config_global === 'true' || npm_config_location === 'global';
  if (!isGlobal || !basename(root).startsWith('git-clone')) return undefined;
  return join(npm_config_global_prefix, 'lib/node_modules', name);
}

/** Comes before the build: npm may still be unpacking dependencies, through the link and over pnpm's. */
export function unlinkClone(destination) {
  if (!lstatSync(destination, { throwIfNoEntry: false })?.isSymbolicLink()) return;
  rmSync(destination);
  mkdirSync(destination);
}

/** Both installs run `prepare`. This waits for the one that the user started, which runs it last. */
export async function restoreDependencies(destination, dependencies) {
  if (_PACOTE_NO_PREPARE_) return;
  rmSync(join(destination, 'node_modules'), { recursive: true, force: true, maxRetries: 3 });
  writeFileSync(join(destination, 'package.json'), JSON.stringify({ dependencies }));
  const flags = [
    '--global=false',
    '--location=project',
    '--ignore-scripts',
    '--no-package-lock',
    '--no-audit',
  ];
  await step('npm', ['install', '--prefix', destination, ...flags], { stdio: ['ignore', 2, 2] });
}
