/** Behind every npm script: gets the toolchain, installs, builds, then does the job. Runs on Node 20. */
import { readFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { handOver, step, stopWithParent } from './launcher/processes.js';
import { findNode, findPnpmDirectory } from './launcher/toolchain.js';

const root = fileURLToPath(new URL('..', import.meta.url));
const [job, ...extra] = process.argv.slice(2);
const { packageManager } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));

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

const run = (program, ...args) => step(program, args, { cwd: root, env });
const JEST = [
  '--experimental-vm-modules',
  '--disable-warning=ExperimentalWarning',
  'node_modules/jest/bin/jest.js',
];
const jest = (...projects) => [node, ...JEST, ...extra, '--selectProjects', ...projects];

const JOBS = {
  build() {},
  start: () => handOver(node, [join(root, 'apps/cli/dist/main.js'), 'start', '--demo', ...extra]),
  test: () => run(...jest('unit', 'e2e')),
  'test:browser': () => run(...jest('browser')),
  'test:registry': () => run(...jest('registry')),
  'test:cluster': () => run(node, 'e2e/services/main.ts', ...jest('unit', 'e2e', 'cluster')),
  async lint() {
    await run('oxlint', '--type-aware', '--deny-warnings');
    await run('oxfmt', '--check');
    await run(node, 'scripts/import-rules.ts');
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

// With CI set, pnpm asks no questions, and will not change the lockfile.
await step('pnpm', ['install', '--frozen-lockfile', '--reporter=append-only'], {
  cwd: root,
  env: { ...env, CI: 'true' },
});
await run('turbo', 'run', 'build', '--output-logs=errors-only');
await JOBS[job]();
