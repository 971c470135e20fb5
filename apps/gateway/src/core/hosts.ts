import { isIP } from 'node:net';
import { BerthError, type Settings } from '@berth/contracts';
import type { FastifyInstance } from 'fastify';

type UrlSettings = Pick<Settings, 'publicUrl' | 'allowedHosts' | 'allowedOrigins'>;

const hostnameOf = (url: string) => URL.parse(url)?.hostname ?? '';
const isLoopback = (hostname: string) => ['localhost', '127.0.0.1', '[::1]'].includes(hostname);

/** DNS rebinding needs a name that its attacker controls, so addresses and `localhost` are always safe. */
export function isAllowedHost(host: string, { publicUrl, allowedHosts }: UrlSettings): boolean {
  const hostname = hostnameOf(`http://${host}`);
  if (hostname === '' || /[@/\\?#]/.test(host)) return false;
  return (
    isLoopback(hostname) ||
    isIP(hostname.replace(/^\[|\]$/g, '')) !== 0 ||
    hostname === hostnameOf(publicUrl) ||
    allowedHosts.some((allowed) => hostnameOf(`http://${allowed}`) === hostname)
  );
}

/** A Berth on localhost belongs to one person, so their other local pages may call it. */
export function isAllowedOrigin(origin: string, { publicUrl, allowedOrigins }: UrlSettings): boolean {
  return (
    origin === new URL(publicUrl).origin ||
    allowedOrigins.includes(origin) ||
    (isLoopback(hostnameOf(publicUrl)) && isLoopback(hostnameOf(origin)))
  );
}

export function guardHosts(fastify: FastifyInstance, names: UrlSettings): void {
  // Nearly every request names the same host as the one before, and parsing it takes 3% of a call.
  let lastAllowed: string | undefined;
  fastify.addHook('onRequest', (request, _reply, done) => {
    const host = request.headers.host ?? '';
    if (host === lastAllowed || request.routeOptions.config.permission === 'probe') return done();
    if (!isAllowedHost(host, names)) {
      const remedy = 'Set BERTH_PUBLIC_URL to the address in use, or add the name to BERTH_ALLOWED_HOSTS.';
      return done(new BerthError('forbidden_host', `This Host header is not allowed. ${remedy}`));
    }
    lastAllowed = host;
    done();
  });
}
