/** Which code may import which. `npm run lint` checks it. */
import { readFileSync } from 'node:fs';

/** From the top down. A layer imports only those after it, and the files directly in src/ are above them all. */
const GATEWAY_LAYERS = [
  'edge',
  'operator',
  'deploys',
  'kinds',
  'traces',
  'calls',
  'servers',
  'tables',
  'volumes',
  'accounts',
  'core',
];
const CONSOLE_LAYERS = ['app', 'screens', 'parts', 'session', 'forms', 'display', 'api'];

function layerRules(app, layers) {
  const src = `^apps/${app}/src/`;
  return [
    ...layers.map((layer, index) => ({
      name: `${app}-layers-import-down`,
      from: { path: `${src}${layer}/` },
      to: { path: src, pathNot: `${src}(${layers.slice(index).join('|')})/` },
    })),
    {
      name: `${app}-folders-are-layers`,
      from: { path: `${src}[^/]+/`, pathNot: `${src}(${layers.join('|')})/` },
      to: {},
    },
  ];
}

const WORKSPACE = '(?:apps|packages|examples)/[^/]+|bench|e2e';
const TESTS = ['^e2e/', '(^|/)test/', '\\.test\\.tsx?$'];

const root = JSON.parse(readFileSync(new URL('package.json', import.meta.url), 'utf8'));
/** One jest at the root runs every test, so test tools are declared there, once. */
const TEST_TOOLS = `^node_modules/(${Object.keys(root.devDependencies).join('|')})/`;
const APPS = 'node_modules/@berth/(cli|console|gateway|node|worker)/';
const UNDECLARED = ['npm-no-pkg', 'npm-unknown'];

const rules = [
  { name: 'no-file-cycle', from: {}, to: { circular: true } },
  {
    name: 'no-folder-cycle',
    scope: 'folder',
    from: { path: '^(apps|packages)/[^/]+/src/' },
    to: { circular: true },
  },
  ...layerRules('gateway', GATEWAY_LAYERS),
  ...layerRules('console', CONSOLE_LAYERS),
  {
    name: 'screens-import-no-other-screen',
    comment: 'What two screens share belongs in parts/.',
    from: { path: '^(apps/console/src/screens/[^/]+)/' },
    to: { path: '^apps/console/src/screens/', pathNot: '^$1/' },
  },
  {
    name: 'shared-sandbox-code-imports-no-runtime',
    from: { path: '^packages/sandbox/src/', pathNot: '^packages/sandbox/src/(isolate/|index\\.ts)' },
    to: { path: '^packages/sandbox/src/isolate/' },
  },
  { name: 'packages-import-no-app', from: { path: '^packages/' }, to: { path: APPS } },
  {
    name: 'only-the-cli-and-the-node-import-other-apps',
    from: { path: '^apps/', pathNot: '^apps/(cli|node)/' },
    to: { path: APPS },
  },
  {
    name: 'the-kit-imports-nothing-of-ours',
    from: { path: '^packages/mcp/' },
    to: { path: 'node_modules/@berth/' },
  },
  {
    name: 'no-relative-import-leaves-its-package',
    from: { path: `^(${WORKSPACE})/` },
    to: { dependencyTypes: ['local'], pathNot: '^$1/' },
  },
  {
    name: 'no-relative-import-leaves-its-package',
    from: { pathNot: `^(${WORKSPACE})/` },
    to: { dependencyTypes: ['local'], path: `^(${WORKSPACE})/` },
  },
  { name: 'imports-resolve', from: {}, to: { couldNotResolve: true, pathNot: '^\\w+:' } },
  { name: 'dependencies-are-declared', from: { pathNot: TESTS }, to: { dependencyTypes: UNDECLARED } },
  {
    name: 'dependencies-are-declared',
    from: { path: TESTS },
    to: { dependencyTypes: UNDECLARED, pathNot: TEST_TOOLS },
  },
  {
    name: 'dependencies-are-declared',
    comment: "The root's `dependencies` are a copy of the workspaces', for the installed package.",
    from: { pathNot: `^(${WORKSPACE})/` },
    to: { dependencyTypes: ['npm'], dependencyTypesNot: ['npm-dev'] },
  },
];

export default {
  forbidden: rules.map((rule) => ({ severity: 'error', ...rule })),
  options: {
    // Imports of types count too.
    tsPreCompilationDeps: true,
    // Our own packages are then seen under node_modules, and must be declared like any other.
    preserveSymlinks: true,
    doNotFollow: { path: '(^|/)(node_modules|dist|generated)/' },
    // Tenants' code is not ours to rule on.
    exclude: { path: '(^|/)(fixtures|templates|my-server|\\.berth)/' },
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'node', 'default', 'types'],
    },
    skipAnalysisNotInRules: true,
  },
};
