import { execFileSync } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { directoryOf, ServiceError, serverHome, startServer } from '../services/server-process.ts';
import { ROOT } from './platform.ts';

const LEAST_VERSION = '2.11';

function findCaddy(): string {
  const caddy = join(directoryOf(['caddy'], 'caddy'), 'caddy');
  const version = execFileSync(caddy, ['version'], { encoding: 'utf8' }).trim().replace(/^v/, '');
  if (version.localeCompare(LEAST_VERSION, 'en', { numeric: true }) >= 0) return caddy;
  throw new ServiceError(
    `${caddy} is ${version}, which may lose the body of a request that it retries. Install ${LEAST_VERSION} or later; conda-forge has it.`,
  );
}

/** Caddy on loopback, with production's configuration. Given a certificate for localhost, it speaks HTTPS. */
export async function startProxy(
  port: number,
  gateways: { url: string }[],
  certificate?: { cert: string; key: string },
): Promise<AsyncDisposable> {
  await using cleanup = new AsyncDisposableStack();
  const home = await serverHome(cleanup, 'caddy', {
    Caddyfile: await readFile(join(ROOT, 'infra/Caddyfile'), 'utf8'),
    ...certificate,
  });
  const env = {
    ...home.env,
    HOME: home.cwd,
    PROXY_OPTIONS: 'auto_https off\ndefault_bind 127.0.0.1',
    PROXY_SITES: certificate ? `https://localhost:${port}` : `http://:${port}`,
    PROXY_TLS: certificate ? 'tls cert key' : '',
    PROXY_GATEWAYS: gateways.map(({ url }) => new URL(url).host.replace('localhost', '127.0.0.1')).join(' '),
  };
  await startServer(cleanup, [findCaddy(), 'run', '--config', 'Caddyfile'], {
    ...home,
    env,
    ready: /serving initial configuration/,
    stop: 'SIGKILL',
  });
  return cleanup.move();
}
