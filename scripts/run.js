/** Behind every npm script: gets the toolchain, installs, builds, then does the job. Runs on Node 20. */
import { readFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { handOver, step, stopWithParent } from './launcher/processes.js';
import { findNode, findPnpmDirectory } from './launcher/toolchain.js';
import { refuseGlobalGitInstall } from './package/global-git-install.js';

const root = fileURLToPath(new URL('..', import.meta.url));
const [job, ...extra] = process.argv.slice(2);
const { packageManager } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));

// npm runs `prepare` to pack, or to install from git. pnpm runs it after every install, which must not build.
if (job === 'prepare' && process.env.npm_config_user_agent?.startsWith('pnpm')) process.exit(0);

if (job === 'prepare') refuseGlobalGitInstall(root);

if (process.env.npm_lifecycle_event) stopWithParent();

const node = findNode();
const path = [
  dirname(node),
  findPnpmDirectory(packageManager),
  join(root, 'node_modules/.bin'),
  process.env.PATH,
];
const env = {
  ...process.env,
  PATH: path.join(delimiter),
  TURBO_TELEMETRY_DISABLED: '1',
  TURBO_NO_UPDATE_NOTIFIER: '1',
};

// The output of `npm pack --json` must stay JSON.
const stdio = job === 'prepare' ? ['ignore', 2, 2] : 'inherit';
const run = (program, ...args) => step(program, args, { cwd: root, env, stdio });
// With CI set, pnpm asks no questions.
const install = (lockfile) =>
  step('pnpm', ['install', lockfile, '--ignore-scripts', '--reporter=append-only'], {
    cwd: root,
    env: { ...env, CI: 'true' },
    stdio,
  });
const JEST = [
  '--experimental-vm-modules',
  '--disable-warning=ExperimentalWarning',
  'node_modules/jest/bin/jest.js',
];
// Tests start hundreds of processes, and these variables spare each of them some compiling.
const jest = (...projects) => [
  'env',
  `NODE_COMPILE_CACHE=${join(root, 'node_modules/.cache/node')}`,
  'PGLITE_UNOPTIMISED=1',
  node,
  ...JEST,
  ...extra,
  '--selectProjects',
  ...projects,
];

const JOBS = {
  build() {},
  start: () => handOver(node, [join(root, 'apps/cli/dist/main.js'), 'start', '--demo', ...extra]),
  test: () => run(...jest('unit', 'e2e')),
  'test:processes': () => run(...jest('processes')),
  'test:packages': () => run(...jest('packages')),
  'test:browser': () => run(...jest('browser')),
  'test:registry': () => run(...jest('registry')),
  'test:cluster': () => run(node, 'e2e/services/main.ts', ...jest('unit', 'e2e', 'cluster')),
  async lint() {
    await run('oxlint', '--type-aware', '--deny-warnings');
    await run('oxfmt', '--check');
    await run('depcruise', '.');
    await run(node, 'scripts/package/dependencies.ts');
  },
  async prepare() {
    await run(node, 'scripts/package/dependencies.ts');
    await run(node, 'scripts/package/stage.ts');
  },
  async 'dependencies:sync'() {
    await run(node, 'scripts/package/dependencies.ts', '--write');
    await install('--no-frozen-lockfile');
  },
  typecheck: () => run('turbo', 'run', 'typecheck', '--output-logs=errors-only'),
  format: () => run('oxfmt'),
  bench: () =>
    run(
      node,
      '--experimental-transform-types',
      '--disable-warning=ExperimentalWarning',
      'bench/main.ts',
      ...extra,
    ),
};

if (!Object.hasOwn(JOBS, job)) {
  console.error(`Usage: node scripts/run.js <${Object.keys(JOBS).join('|')}> [arguments]`);
  process.exit(2);
}

if (job === 'dependencies:sync') await install('--no-frozen-lockfile');
else {
  await install('--frozen-lockfile');
  await run('turbo', 'run', 'build', '--output-logs=errors-only');
}
await JOBS[job]();
