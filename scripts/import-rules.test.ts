import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const SCRIPT = fileURLToPath(new URL('import-rules.ts', import.meta.url));

const manifest = (name: string, ...dependencies: string[]) =>
  JSON.stringify({ name, dependencies: Object.fromEntries(dependencies.map((each) => [each, '*'])) });

// The forbidden imports are declared, so that each case breaks one rule only.
const WORKSPACE = {
  'package.json': JSON.stringify({ name: 'berth', devDependencies: { 'fast-check': '*' } }),
  'apps/cli/package.json': manifest('@berth/cli', '@berth/worker'),
  'apps/gateway/package.json': manifest('@berth/gateway', '@berth/worker', '@berth/db'),
  'apps/worker/package.json': manifest('@berth/worker'),
  'packages/db/package.json': manifest('@berth/db', '@berth/worker', 'pg'),
  'packages/mcp/package.json': manifest('@berth/mcp', '@berth/db'),
};

function check(files: Record<string, string>) {
  const root = mkdtempSync(join(tmpdir(), 'berth-imports-'));
  try {
    for (const [path, text] of Object.entries({ ...WORKSPACE, ...files })) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), text);
    }
    return spawnSync(process.execPath, [SCRIPT, root], { encoding: 'utf8' });
  } finally {
    rmSync(root, { recursive: true });
  }
}

test('a workspace that follows the rules passes', () => {
  const outcome = check({
    'apps/cli/src/a.ts': `import '@berth/worker'; import 'node:fs'; import 'cloudflare:sockets';`,
    'apps/gateway/src/a.ts': `import '@berth/db/testing'; import '../b.ts'; // import 'zod';`,
    'packages/db/test/a.test.ts': `import 'fast-check'; import '@berth/db'; import 'pg/lib/client.js';`,
    'packages/db/test/fixtures/a.ts': `import 'left-pad';`,
    'packages/db/dist/a.js': `import 'left-pad';`,
  });
  expect(outcome).toMatchObject({ status: 0, stdout: 'The imports of 3 files follow the rules.\n' });
});

test.each([
  ['packages/db/src/a.ts', '@berth/worker', 'packages import no app'],
  ['apps/gateway/src/a.ts', '@berth/worker', 'only apps/cli imports other apps'],
  ['packages/mcp/src/a.ts', '@berth/db', 'packages/mcp imports nothing else of ours'],
  ['packages/db/src/a.ts', '../../mcp/src/a.ts', 'no relative import leaves its package'],
  ['scripts/a.ts', '../packages/db/src/a.ts', 'no relative import leaves its package'],
  ['packages/db/src/a.ts', 'fast-check', 'fast-check is not declared in packages/db/package.json'],
  ['apps/worker/test/a.ts', '@berth/db/testing', '@berth/db is not declared in apps/worker/package.json'],
])('%s may not import %s', (file, specifier, rule) => {
  expect(check({ [file]: `import '${specifier}';` })).toMatchObject({
    status: 1,
    stderr: `${file} imports '${specifier}': ${rule}\n`,
  });
});

test('every form of import counts, for types and beside JSX too', () => {
  const { stderr } = check({
    'apps/worker/src/a.tsx': `
      import type { A } from 'a';
      export type { B } from 'b';
      export * from 'c';
      type D = import('d').D;
      const view = <p>it's (here</p>;
      await import('e');`,
  });
  expect(stderr.match(/(?<=imports ')\w+/g)).toEqual(['a', 'b', 'c', 'd', 'e']);
});

test('a file that cannot be parsed fails the check', () => {
  expect(check({ 'packages/db/src/a.ts': 'import {' })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('packages/db/src/a.ts cannot be parsed'),
  });
});
