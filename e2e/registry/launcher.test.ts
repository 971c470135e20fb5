import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { Terminal } from '../cli/support/terminal.ts';
import { ROOT } from '../support/platform.ts';

const INSTALL_MS = 300_000;
const ELF = '\x7fELF';

test(
  'on Node 22 with npm 12, which runs no install scripts, the launcher gets Node once, and a pnpm that turbo can start',
  async () => {
    await using terminal = new Terminal({ 'package.json': '{}' });
    await terminal.run('npm', 'install', '--no-audit', `node-linux-${process.arch}@22`, 'npm@12');
    const cache = join(terminal.tmp, 'berth');
    // What a failed install has left.
    mkdirSync(join(cache, 'empty'), { recursive: true });
    symlinkSync(join(cache, 'empty'), join(cache, 'node-24'));
    Object.assign(terminal.env, {
      PATH: `${join(terminal.cwd, 'node_modules/.bin')}:${join(ROOT, 'bin')}:/usr/bin:/bin`,
      XDG_CACHE_HOME: terminal.tmp,
    });

    expect((await terminal.berth('--version')).stderr).toContain('this is 22.');
    expect((await terminal.berth('--version')).stderr).toBe('');

    const { packageManager } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
    const script = `import('${ROOT}scripts/launcher/toolchain.js').then((it) => console.log(it.findPnpmDirectory('${packageManager}')))`;
    const directory = (await terminal.run('node', '--eval', script)).stdout.trim();
    expect(readFileSync(join(directory, 'pnpm')).toString('latin1', 0, ELF.length)).toBe(ELF);
  },
  INSTALL_MS,
);
