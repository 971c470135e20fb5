import { spawnSync } from 'node:child_process';
import { mkdtempDisposableSync, readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const CLI = fileURLToPath(new URL('..', import.meta.url));

test("clearing away what kill -9 left does not stop Node from following pnpm's links", () => {
  using tmp = mkdtempDisposableSync('/tmp/berth-test-');
  const afterOpening = (code: string) =>
    spawnSync(
      process.execPath,
      [
        '--input-type=module',
        '--eval',
        `import { openRuntimeDir } from './dist/platform/runtime-dir.js'; await openRuntimeDir(); ${code}`,
      ],
      { cwd: CLI, env: { TMPDIR: tmp.path }, encoding: 'utf8' },
    );
  afterOpening(`process.kill(process.pid, 'SIGKILL');`);
  const [abandoned] = readdirSync(tmp.path);
  const { stdout } = afterOpening(`console.log(import.meta.resolve('esbuild')); process.exit();`);
  expect(readdirSync(tmp.path)).toEqual([expect.not.stringContaining(abandoned!)]);
  expect(stdout).toContain('/.pnpm/');
});
