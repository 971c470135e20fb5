/** Finds the Node and pnpm that Berth needs, and installs them in the user's cache if need be. Runs on Node 20. */
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readlinkSync, rmSync, symlinkSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

const CACHE = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'berth');
const LEAST_NODE = '24.9';

/** Its output goes to standard error, since ours may be JSON or a protocol. */
const succeeds = (program, args) => spawnSync(program, args, { stdio: ['ignore', 2, 2] }).status === 0;

/** Away from any project, whose package.json could ask pnpm for another version. */
const runs = (program) => spawnSync(program, ['--version'], { cwd: CACHE }).status === 0;

/** Under `npm install --global .`, that setting is inherited. */
const NPM_FLAGS = ['--global=false', '--no-audit', '--no-fund', '--loglevel=error'];

const npmInstall = (directory, spec) =>
  succeeds('npm', ['install', '--prefix', directory, ...NPM_FLAGS, spec]) &&
  join(directory, 'node_modules/.bin');

const condaInstall = (directory, spec) =>
  succeeds('micromamba', [
    'create',
    '--yes',
    '--quiet',
    '--override-channels',
    '--channel',
    'conda-forge',
    '--root-prefix',
    join(CACHE, 'mamba'),
    '--prefix',
    join(directory, 'env'),
    spec,
  ]) && join(directory, 'env/bin');

/** The package with this machine's binary, which npm's `node` fetches in an install script that npm 12 does not run. */
function nodePackage() {
  const { platform, arch } = process;
  return `${platform === 'darwin' && arch === 'arm64' ? 'node-bin' : 'node'}-${platform}-${arch}`;
}

/**
 * The directory that holds a cached program. A link to it is made last, so an install that was cut
 * short, or that races another, is never used half done.
 */
function cached(name, program, install) {
  const link = join(CACHE, name);
  const isCached = () => existsSync(join(link, program));
  if (isCached()) return readlinkSync(link);
  mkdirSync(CACHE, { recursive: true });
  const directory = mkdtempSync(`${link}-`);
  const bin = install(directory);
  if (!bin || !runs(join(bin, program))) {
    rmSync(directory, { recursive: true, force: true });
    const cause = bin ? `the ${program} that was installed does not run here` : 'the output above says why';
    console.error(`Could not install ${name}: ${cause}.`);
    process.exit(1);
  }
  if (!isCached()) {
    rmSync(link, { force: true });
    symlinkSync(bin, link);
  }
  return bin;
}

export function findNode() {
  const { node } = process.versions;
  if (node.localeCompare(LEAST_NODE, 'en', { numeric: true }) >= 0) return process.execPath;
  const bin = cached('node-24', 'node', (directory) => {
    const announce = (source) =>
      console.error(
        `Berth needs Node ${LEAST_NODE} or later, and this is ${node}. Getting one from ${source} into ${CACHE}.`,
      );
    if (!spawnSync('micromamba', ['--version']).error) {
      announce('conda-forge');
      const installed = condaInstall(directory, `nodejs>=${LEAST_NODE},<25`);
      if (installed) return installed;
    }
    announce(`npm's \`${nodePackage()}\` package`);
    return npmInstall(directory, `${nodePackage()}@^${LEAST_NODE}`);
  });
  return join(bin, 'node');
}

/** @param {string} spec The `packageManager` of package.json. */
export function findPnpmDirectory(spec) {
  const bin = cached(spec, 'pnpm', (directory) => npmInstall(directory, spec));
  // Without its install script, the `pnpm` in `bin` is a shell script with no `#!` line, which turbo cannot start.
  const binaries = join(bin, '../@pnpm');
  const native = existsSync(binaries) ? readdirSync(binaries).map((name) => join(binaries, name)) : [];
  return native.find((directory) => runs(join(directory, 'pnpm'))) ?? bin;
}
