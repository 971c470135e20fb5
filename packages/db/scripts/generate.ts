import { execFileSync } from 'node:child_process';

// Prisma would download a native engine that generating does not use; any executable stands in for it.
execFileSync('prisma', ['generate', '--schema', 'prisma', '--no-hints'], {
  stdio: 'inherit',
  env: { ...process.env, PRISMA_SCHEMA_ENGINE_BINARY: process.execPath, CHECKPOINT_DISABLE: '1' },
});
