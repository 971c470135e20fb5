import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const GATEWAY = 'apps/gateway/src';

// The forbidden imports are declared, so that each case breaks one rule only.
const PACKAGES = {
  'apps/cli': ['@berth/worker'],
  'apps/console': [],
  'apps/gateway': ['@berth/worker', '@berth/db'],
  'apps/worker': [],
  'packages/db': ['@berth/worker'],
  'packages/mcp': ['@berth/db'],
};

const ALLOWED = {
  'apps/cli/src/fine.ts': `import '@berth/worker'; import 'node:fs'; import 'cloudflare:sockets';`,
  [`${GATEWAY}/fine.ts`]: `import '@berth/db'; import './edge/leaf.ts'; // import 'zod';`,
  [`${GATEWAY}/operator/fine.ts`]: `import '../core/leaf.ts';`,
  'packages/db/test/fine.test.ts': `import 'fast-check';`,
  'packages/db/test/fixtures/fine.ts': `import 'left-pad';`,
  'packages/db/dist/fine.js': `import 'left-pad';`,
};

const FORBIDDEN = [
  ['packages-import-no-app', 'packages/db/src/app.ts', `import '@berth/worker';`],
  ['only-the-cli-and-the-node-import-other-apps', `${GATEWAY}/app.ts`, `export * from '@berth/worker';`],
  ['the-kit-imports-nothing-of-ours', 'packages/mcp/src/ours.ts', `type A = import('@berth/db').A;`],
  ['no-relative-import-leaves-its-package', 'packages/db/src/out.ts', `import '../../mcp/src/leaf.ts';`],
  ['no-relative-import-leaves-its-package', 'scripts/out.ts', `import '../packages/mcp/src/leaf.ts';`],
  ['dependencies-are-declared', 'packages/db/src/tool.ts', `await import('fast-check');`],
  ['dependencies-are-declared', 'packages/db/test/other.ts', `import 'zod';`],
  ['dependencies-are-declared', 'scripts/shipped.ts', `import 'zod';`],
  ['imports-resolve', 'apps/worker/src/view.tsx', `const a = <p>it's (here</p>; import '@berth/db';`],
  ['gateway-layers-import-down', `${GATEWAY}/calls/up.ts`, `import type { A } from '../edge/leaf.ts';`],
  ['gateway-layers-import-down', `${GATEWAY}/core/top.ts`, `import '../leaf.ts';`],
  ['gateway-folders-are-layers', `${GATEWAY}/misc/new.ts`, `import 'node:fs';`],
  ['shared-sandbox-code-imports-no-runtime', 'packages/sandbox/src/pool.ts', `import './isolate/leaf.ts';`],
  ['console-layers-import-down', 'apps/console/src/display/up.ts', `import '../session/leaf.ts';`],
  ['screens-import-no-other-screen', 'apps/console/src/screens/a/page.ts', `import '../b/leaf.ts';`],
  ['no-file-cycle', 'apps/worker/src/one.ts', `import type { A } from './two.ts';`],
  ['no-folder-cycle', 'apps/worker/src/left/a.ts', `import type { A } from '../right/leaf.ts';`],
] as const;

const IMPORTED = {
  'apps/worker/src/two.ts': `import type { B } from './one.ts';`,
  'apps/worker/src/right/a.ts': `import '../left/leaf.ts';`,
  ...Object.fromEntries(
    [
      GATEWAY,
      `${GATEWAY}/edge`,
      `${GATEWAY}/core`,
      'packages/mcp/src',
      'packages/sandbox/src/isolate',
      'apps/console/src/session',
      'apps/console/src/screens/b',
      'apps/worker/src/left',
      'apps/worker/src/right',
    ].map((folder) => [`${folder}/leaf.ts`, '']),
  ),
};

let violations: { from: string; to: string; rule: { name: string; severity: string } }[];

beforeAll(() => {
  const root = mkdtempSync(join(tmpdir(), 'berth-imports-'));
  const place = (path: string) => (
    mkdirSync(dirname(join(root, path)), { recursive: true }),
    join(root, path)
  );
  const write = (path: string, text: string) => writeFileSync(place(path), text);
  write(
    'package.json',
    JSON.stringify({ dependencies: { zod: '*' }, devDependencies: { 'fast-check': '*' } }),
  );
  for (const name of ['zod', 'fast-check']) write(`node_modules/${name}/index.js`, '');
  for (const [folder, names] of Object.entries(PACKAGES)) {
    write(
      `${folder}/package.json`,
      JSON.stringify({ dependencies: Object.fromEntries(names.map((name) => [name, '*'])) }),
    );
    write(`${folder}/index.js`, '');
    for (const name of names)
      symlinkSync(
        join(root, name === '@berth/db' ? 'packages/db' : 'apps/worker'),
        place(`${folder}/node_modules/${name}`),
      );
  }
  for (const [path, text] of Object.entries({ ...ALLOWED, ...IMPORTED })) write(path, text);
  for (const [, path, text] of FORBIDDEN) write(path, text);

  const options = ['.', '--config', join(ROOT, '.dependency-cruiser.js'), '--output-type', 'json'];
  const { stdout } = spawnSync(join(ROOT, 'node_modules/.bin/depcruise'), options, {
    cwd: root,
    encoding: 'utf8',
  });
  rmSync(root, { recursive: true });
  ({ violations } = JSON.parse(stdout).summary);
});

test.each(FORBIDDEN)('%s is broken by %s', (name, path) => {
  const broken = violations.filter(({ from }) => from === path || from === dirname(path));
  expect(broken.map(({ rule }) => rule)).toContainEqual({ name, severity: 'error' });
});

test('what follows the rules passes', () => {
  expect(violations.filter(({ from }) => from in ALLOWED)).toEqual([]);
});
