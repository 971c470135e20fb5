import type { RedisOptions } from 'ioredis';

const SENTINEL_URL = /^redis(s?)\+sentinel:\/\/(?:([^/]*)@)?([^/@]+)(\/.*)$/;
const SENTINEL_PORT = 26_379;

/** After a failover the old primary may stay up as a replica, while its name leads to the new one. */
const FOLLOWS_FAILOVER = {
  reconnectOnError: ({ message }) => /READONLY|UNBLOCKED/.test(message),
} satisfies RedisOptions;

/** `url` is left out for Sentinel: `redis+sentinel://[user:password@]host:port,host:port/name[/db][?sentinelPassword=…]`. */
export function redisOptionsOf(given: string): Omit<RedisOptions, 'retryStrategy'> & { url?: string } {
  const [, secure, login, hosts, rest] = SENTINEL_URL.exec(given) ?? [];
  if (!hosts) return { ...FOLLOWS_FAILOVER, url: given };
  const { username, password, pathname, searchParams } = new URL(`redis://${login ?? ''}@sentinel${rest}`);
  const [, name = '', db = '0'] = pathname.split('/');
  return {
    ...FOLLOWS_FAILOVER,
    sentinels: hosts.split(',').map((each) => {
      const { hostname, port } = new URL(`redis://${each}`);
      return { host: hostname.replace(/^\[|\]$/g, ''), port: Number(port || SENTINEL_PORT) };
    }),
    name: decodeURIComponent(name),
    db: Number(db),
    username: decodeURIComponent(username) || undefined,
    password: decodeURIComponent(password) || undefined,
    sentinelUsername: searchParams.get('sentinelUsername') ?? undefined,
    sentinelPassword: searchParams.get('sentinelPassword') ?? undefined,
    failoverDetector: true,
    sentinelCommandTimeout: 2000,
    ...(secure && { tls: {}, sentinelTLS: {}, enableTLSForSentinelMode: true }),
  };
}
