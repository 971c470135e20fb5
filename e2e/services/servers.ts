import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { freePort } from '../support/platform.ts';
import {
  directoryOf,
  type Restartable,
  serverHome,
  startRestartable,
  startServer,
} from './server-process.ts';

export type Certificate = Record<'cert.pem' | 'key.pem', string>;

/** Any user of the machine can reach a loopback port, and a superuser can run programs. */
export const newPassword = () => randomBytes(16).toString('hex');

export type Service = Restartable & { url: string };

export const startPostgres = async (cleanup: AsyncDisposableStack, certificate: Certificate) =>
  (await restartablePostgres(cleanup, certificate)).url;
export const startRedis = async (cleanup: AsyncDisposableStack) => (await restartableRedis(cleanup)).url;

export async function restartablePostgres(
  cleanup: AsyncDisposableStack,
  certificate: Certificate,
  { host = '127.0.0.1', data = 'data', more = [] as string[] } = {},
): Promise<Service> {
  const bin = directoryOf(['initdb', 'postgres'], 'postgresql');
  const password = newPassword();
  const home = await serverHome(cleanup, 'postgres', {
    password,
    hba: 'host all all all scram-sha-256',
    ...certificate,
  });
  const initdb = '-U postgres -E UTF8 -A scram-sha-256 --pwfile=password --no-sync';
  execFileSync(join(bin, 'initdb'), ['-D', data, ...initdb.split(' ')], { ...home, stdio: 'pipe' });
  const port = await freePort();
  const settings = [
    `--port=${port}`,
    `--listen_addresses=${host}`,
    `--hba_file=${home.cwd}/hba`,
    '--unix_socket_directories=',
    '--max_connections=300',
    '--fsync=off',
    '--ssl=on',
    `--ssl_cert_file=${home.cwd}/cert.pem`,
    `--ssl_key_file=${home.cwd}/key.pem`,
    ...more,
  ];
  const server = await startRestartable(cleanup, [join(bin, 'postgres'), '-D', data, ...settings], {
    ...home,
    ready: /ready to accept connections/,
    // SIGTERM would wait for every client to leave.
    stop: 'SIGINT',
  });
  return { ...server, url: `postgresql://postgres:${password}@${host}:${port}/postgres` };
}

/** It saves nothing, so it comes back empty. */
export async function restartableRedis(cleanup: AsyncDisposableStack, host = '127.0.0.1'): Promise<Service> {
  const program = join(directoryOf(['redis-server'], 'redis-server'), 'redis-server');
  const password = newPassword();
  const port = await freePort();
  const settings = [
    `bind ${host}`,
    `port ${port}`,
    `requirepass ${password}`,
    'save ""',
    'maxmemory-policy noeviction',
  ];
  const home = await serverHome(cleanup, 'redis', { 'redis.conf': settings.join('\n') });
  const server = await startRestartable(cleanup, [program, 'redis.conf'], {
    ...home,
    ready: /Ready to accept connections/,
    stop: 'SIGTERM',
  });
  return { ...server, url: `redis://:${password}@${host}:${port}` };
}

/** Berth does not use it. It is what tenants' `mysql2` is tested against. */
export async function startMariaDb(cleanup: AsyncDisposableStack, certificate: Certificate): Promise<string> {
  const [install, program] = ['mariadb-install-db', 'mariadbd'].map((name) =>
    join(directoryOf([name], 'mariadb-server-core mariadb-client-core'), name),
  ) as [string, string];
  const password = newPassword();
  const init = `CREATE USER tenant@'127.0.0.1' IDENTIFIED BY '${password}' REQUIRE SSL;`;
  const home = await serverHome(cleanup, 'mariadb', { 'init.sql': init, ...certificate });
  const common = [
    '--no-defaults',
    `--datadir=${home.cwd}/data`,
    '--skip-name-resolve',
    '--innodb-log-file-size=4M',
  ];
  execFileSync(install, [...common, '--skip-test-db'], { ...home, stdio: 'pipe' });
  const port = await freePort();
  const settings = [
    `--port=${port}`,
    '--bind-address=127.0.0.1',
    `--socket=${home.cwd}/socket`,
    `--init-file=${home.cwd}/init.sql`,
    `--ssl-cert=${home.cwd}/cert.pem`,
    `--ssl-key=${home.cwd}/key.pem`,
  ];
  await startServer(cleanup, [program, ...common, ...settings], {
    ...home,
    ready: /ready for connections/,
    stop: 'SIGTERM',
  });
  return `mysql://tenant:${password}@127.0.0.1:${port}`;
}
