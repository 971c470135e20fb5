import { hostname, networkInterfaces } from 'node:os';
import type { Settings } from '@berth/contracts';

const LOOPBACK_OF: Record<string, string> = { '0.0.0.0': '127.0.0.1', '::': '::1' };

const urlOf = (host: string, port: number) => `http://${host.includes(':') ? `[${host}]` : host}:${port}`;

/** Where this process reaches itself. */
export const localUrlOf = ({ host, port }: Settings) => urlOf(LOOPBACK_OF[host] ?? host, port);

/** Where other nodes reach this one's worker. */
export function workerUrlOf({ workerUrl, host, port }: Settings): string {
  if (workerUrl) return workerUrl;
  if (!LOOPBACK_OF[host]) return urlOf(host, port);
  const outward = Object.values(networkInterfaces())
    .flat()
    .find((one) => one?.family === 'IPv4' && !one.internal);
  return urlOf(outward?.address ?? hostname(), port);
}
