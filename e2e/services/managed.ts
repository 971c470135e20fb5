/** What managed services put before PostgreSQL and Redis. */
import { join } from 'node:path';
import { freePort } from '../support/platform.ts';
import { directoryOf, serverHome, startRestartable } from './server-process.ts';
import { newPassword } from './servers.ts';

/** In transaction mode, before the server of `url`. Resolves to the same URL through it. */
export async function startPgBouncer(cleanup: AsyncDisposableStack, url: string): Promise<string> {
  const pooled = new URL(url);
  const port = await freePort();
  const settings = `[databases]\n* = host=${pooled.hostname} port=${pooled.port}\n[pgbouncer]
listen_addr = 127.0.0.1\nlisten_port = ${port}\nunix_socket_dir =\nauth_type = scram-sha-256\nauth_file = users\npool_mode = transaction\ndefault_pool_size = 5\n`;
  const home = await serverHome(cleanup, 'postgres', {
    'pgbouncer.ini': settings,
    users: `"${pooled.username}" "${pooled.password}"\n`,
  });
  const program = join(directoryOf(['pgbouncer'], 'pgbouncer'), 'pgbouncer');
  await startRestartable(cleanup, [program, 'pgbouncer.ini'], {
    ...home,
    ready: /process up/,
    stop: 'SIGQUIT',
  });
  pooled.port = String(port);
  return pooled.href;
}

/** A primary, its replica, and a sentinel that watches them under the name `berth`. */
export async function startSentinel(cleanup: AsyncDisposableStack) {
  const program = join(directoryOf(['redis-server'], 'redis-server'), 'redis-server');
  const start = async (settings: string[], ready: RegExp, ...flags: string[]) => {
    const port = await freePort();
    const home = await serverHome(cleanup, 'redis', {
      'redis.conf': ['bind 127.0.0.1', `port ${port}`, ...settings].join('\n'),
    });
    return {
      port,
      ...(await startRestartable(cleanup, [program, 'redis.conf', ...flags], {
        ...home,
        ready,
        stop: 'SIGKILL',
      })),
    };
  };
  const password = newPassword();
  const common = [
    'save ""',
    `requirepass ${password}`,
    `masterauth ${password}`,
    'repl-diskless-sync-delay 0',
  ];
  const primary = await start(common, /Ready to accept/);
  await start([...common, `replicaof 127.0.0.1 ${primary.port}`], /Finished with success/);
  const watching = [
    `monitor berth 127.0.0.1 ${primary.port} 1`,
    `auth-pass berth ${password}`,
    'down-after-milliseconds berth 500',
  ];
  const sentinel = await start(
    [`requirepass ${password}`, ...watching.map((line) => `sentinel ${line}`)],
    /\+slave/,
    '--sentinel',
  );
  return {
    primary,
    url: `redis+sentinel://:${password}@127.0.0.1:${sentinel.port}/berth?sentinelPassword=${password}`,
  };
}
