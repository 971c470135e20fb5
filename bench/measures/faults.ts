import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmod, mkdtempDisposable } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Network } from '../faults/network.ts';

const CAMPAIGN = fileURLToPath(new URL('../faults/campaign.ts', import.meta.url));

/**
 * Random faults under load; docs/cluster.md has the method. The campaign is a child with its own network,
 * mounts and temporary folder, so that all of them can be removed however it ends.
 */
export default async function faults(running: AsyncDisposableStack): Promise<void> {
  if (process.getuid?.() !== 0)
    throw new Error('The campaign makes namespaces and mounts, so it needs root.');
  const { path } = running.use(await mkdtempDisposable(join(tmpdir(), 'berth-')));
  // PostgreSQL, Redis and Caddy run as another user.
  await chmod(path, 0o755);
  const network = running.use(new Network());
  await network.create();

  const command = ['unshare', '--mount', process.execPath, ...process.execArgv, CAMPAIGN, network.name];
  const campaign = spawn('nsenter', [`--net=${network.hub}`, ...command], {
    // Nodes are started many times, and the cache spares them some compiling.
    env: { ...process.env, TMPDIR: path, NODE_COMPILE_CACHE: join(path, 'compiled') },
    stdio: ['ignore', 'inherit', 'inherit'],
    // Ctrl-C must not reach the nodes. The first asks for the verdict so far, and the second ends the run.
    detached: true,
  });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const)
    process.on(signal, () => campaign.kill(campaign.killed ? 'SIGKILL' : 'SIGINT'));
  const [code] = await once(campaign, 'exit');
  if (code !== 0) process.exitCode = 1;
}
