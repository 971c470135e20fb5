import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';

export const run = promisify(execFile);
export const SET_UP_MS = 600_000;

/** An environment from conda-forge, which is kept in the user's cache for later runs. */
export async function condaEnvironment(...packages: string[]): Promise<string> {
  const cache = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'berth');
  const prefix = join(cache, 'tests', packages.join('+').replace(/[^\w.+-]/g, '_'));
  const done = join(prefix, 'complete');
  if (existsSync(done)) return prefix;
  const channel = ['--override-channels', '--channel', 'conda-forge', '--root-prefix', join(cache, 'mamba')];
  await run('micromamba', ['create', '--yes', '--quiet', ...channel, '--prefix', prefix, ...packages]);
  await writeFile(done, '');
  return prefix;
}
