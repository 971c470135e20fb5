const typescript = {
  extensionsToTreatAsEsm: ['.ts'],
  transform: {
    '\\.ts$': [
      '@swc/jest',
      {
        jsc: {
          target: 'es2022',
          parser: { syntax: 'typescript', decorators: true },
          transform: { legacyDecorator: true, decoratorMetadata: true },
        },
      },
    ],
  },
  // Tests import our packages as they are built; only a package's own source is compiled here.
  transformIgnorePatterns: ['/node_modules/', '/dist/'],
  modulePathIgnorePatterns: ['/fixtures/', '/templates/', '<rootDir>/.berth/', '<rootDir>/my-server/'],
};

// One platform serves a whole run, and each test takes a tenant of its own.
const sharedPlatform = {
  globalSetup: '<rootDir>/e2e/support/global-setup.js',
  globalTeardown: '<rootDir>/e2e/support/global-teardown.js',
};

// These start many processes, so they run in `test:processes`, and `npm test` stays quick.
const SLOW = [
  '<rootDir>/packages/db/test/embedded.test.ts',
  '<rootDir>/e2e/cli/backup.test.ts',
  '<rootDir>/e2e/cli/dev.test.ts',
  '<rootDir>/e2e/cli/manage.test.ts',
  '<rootDir>/e2e/cli/people.test.ts',
  '<rootDir>/e2e/cli/policies.test.ts',
  '<rootDir>/e2e/cli/released.test.ts',
  '<rootDir>/e2e/cli/secrets.test.ts',
  '<rootDir>/e2e/platform/disk-reserve.test.ts',
  '<rootDir>/e2e/platform/installation.test.ts',
  '<rootDir>/e2e/platform/npm-packages.test.ts',
  '<rootDir>/e2e/platform/sandbox.test.ts',
  '<rootDir>/e2e/platform/state.test.ts',
  '<rootDir>/e2e/platform/task-limits.test.ts',
  '<rootDir>/e2e/platform/unread-replies.test.ts',
  '<rootDir>/e2e/platform/without-bubblewrap.test.ts',
];

// A run on PostgreSQL and Redis leaves out the tests that would not notice.
const testPathIgnorePatterns = process.env.BERTH_TEST_DATABASE_URL
  ? [
      '/node_modules/',
      '/packages/(api-client|mcp|mcp-client|contracts|server-model|exact-json|scrubber|hot-path|guest|sandbox|importer|ui-shared)/',
      '/packages/db/test/embedded.test.ts',
      '/apps/(cli|console|node)/',
      '/apps/gateway/test/',
      '/(scripts|bench|examples)/',
      '/e2e/cli/(?!backup)',
      '/e2e/platform/(composed|conformance|egress|identity-provider|isolation|kit|management-server|npm-packages)',
      '/e2e/platform/(caller-identity|connection-presets|provider-habits|query-parameters)',
      '/e2e/platform/(oauth-installation|oauth-official|official-clients|older-zod|openapi|sandbox|sdk-|sealed|sockets|transport)',
      '/e2e/platform/(keys-in-vars|without-bubblewrap|disk-reserve|unread-replies)',
    ]
  : ['/node_modules/', ...SLOW];

export default {
  testTimeout: 120_000,
  maxWorkers: 2,
  // Jest keeps each test file's modules in memory, and collecting garbage around them gets ever slower.
  workerIdleMemoryLimit: '600MB',
  projects: [
    {
      ...typescript,
      displayName: 'unit',
      testPathIgnorePatterns,
      testMatch: [
        '<rootDir>/{apps,packages}/*/test/**/*.test.ts',
        '<rootDir>/{scripts,examples,bench}/**/*.test.ts',
      ],
    },
    {
      ...typescript,
      ...sharedPlatform,
      displayName: 'e2e',
      testPathIgnorePatterns,
      testMatch: ['<rootDir>/e2e/{platform,cli}/**/*.test.ts'],
    },
    {
      ...typescript,
      ...sharedPlatform,
      displayName: 'processes',
      testMatch: ['<rootDir>/e2e/processes/**/*.test.ts', ...SLOW],
    },
    {
      ...typescript,
      ...sharedPlatform,
      displayName: 'packages',
      testMatch: ['<rootDir>/e2e/packages/**/*.test.ts'],
    },
    {
      ...typescript,
      ...sharedPlatform,
      displayName: 'registry',
      testMatch: ['<rootDir>/e2e/registry/**/*.test.ts'],
    },
    {
      ...typescript,
      ...sharedPlatform,
      displayName: 'browser',
      testMatch: ['<rootDir>/e2e/browser/**/*.test.ts'],
    },
    {
      ...typescript,
      ...sharedPlatform,
      displayName: 'cluster',
      testMatch: ['<rootDir>/e2e/cluster/**/*.test.ts'],
    },
  ],
};
