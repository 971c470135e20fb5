/** A company's forward proxy. The egress guard decides first, and the proxy then makes the connection. */
import { once } from 'node:events';
import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import { isIP, type Socket } from 'node:net';
import { isLoopbackHost, type Proxies } from '@berth/contracts';
import ipaddr from 'ipaddr.js';

const CONNECT_MS = 30_000;

export const unbracketed = (hostname: string) => hostname.replace(/^\[|\]$/g, '');

/** One entry of NO_PROXY: `*`, a name with all below it, an address or a range, and perhaps a port. */
function isExcepted(entry: string, host: string, port: string, addresses: string[]): boolean {
  if (ipaddr.isValidCIDR(entry)) {
    const range = ipaddr.parseCIDR(entry);
    return addresses
      .map((each) => ipaddr.process(each))
      .some((address) => address.kind() === range[0].kind() && address.match(range));
  }
  const [, name = entry, onlyPort = port] = (!isIP(entry) && /^(.+?)(?::(\d+))?$/.exec(entry)) || [];
  const domain = unbracketed(name).replace(/^\*?\./, '');
  return onlyPort === port && (name === '*' || host === domain || host.endsWith(`.${domain}`));
}

/** Undefined if it is to be reached directly. `addresses` are the host's, as far as they are known. */
export function proxyFor(
  { http: plain, https: secure, except = '' }: Proxies,
  url: URL,
  addresses: string[],
): URL | undefined {
  const isPlain = url.protocol === 'http:' || (url.protocol === 'tcp:' && url.port === '80');
  const proxy = URL.parse((isPlain ? plain : secure) ?? '');
  // A proxy on another machine would reach its own loopback, not ours.
  if (!proxy || (isLoopbackHost(url.hostname) && !isLoopbackHost(proxy.hostname))) return undefined;
  const [host, port] = [unbracketed(url.hostname).replace(/\.$/, ''), url.port || (isPlain ? '80' : '443')];
  const entries = except
    .toLowerCase()
    .split(/[\s,]+/)
    .filter(Boolean);
  return entries.some((entry) => isExcepted(entry, host, port, addresses)) ? undefined : proxy;
}

/** undici's and Node's messages for a refused tunnel. Node's includes the proxy's URL and password, so it is never shown. */
const REFUSED_TUNNEL = /^(?:Proxy response \(|Failed to establish tunnel .*HTTP\/1\.[01] )(\d{3})/s;

const refusedWith = (status: number | undefined) =>
  `the company's proxy answered with status ${status}${status === 407 ? ', so the operator must check its login' : ''}`;

/** Undefined for any other failure. */
export function proxyRefusalIn({ message }: Error): string | undefined {
  const status = REFUSED_TUNNEL.exec(message)?.[1];
  return status && refusedWith(Number(status));
}

/** For a request that threw. A code is preferred to a message, which may hold an address. */
export function couldNotReach({ host }: URL, error: NodeJS.ErrnoException): string {
  return `could not reach ${host}: ${proxyRefusalIn(error) ?? error.code ?? error.message}`;
}

/** The proxy's response is never passed on, because it may reveal the proxy's name or credentials. */
export async function tunnelThrough(proxy: URL, { hostname, port }: URL): Promise<Socket> {
  const login = `${decodeURIComponent(proxy.username)}:${decodeURIComponent(proxy.password)}`;
  const target = `${hostname}:${port}`;
  const request = (proxy.protocol === 'https:' ? https : http).request({
    host: unbracketed(proxy.hostname),
    port: proxy.port,
    method: 'CONNECT',
    path: target,
    agent: false,
    servername: isIP(unbracketed(proxy.hostname)) ? '' : proxy.hostname,
    headers: {
      host: target,
      ...(proxy.username && { 'proxy-authorization': `Basic ${Buffer.from(login).toString('base64')}` }),
    },
  });
  const timer = setTimeout(() => request.destroy(new Error('the proxy did not answer')), CONNECT_MS);
  const [{ statusCode }, socket, head] = (await once(request.end(), 'connect').finally(() =>
    clearTimeout(timer),
  )) as [IncomingMessage, Socket, Buffer];
  if (statusCode !== 200) {
    socket.destroy();
    throw new Error(refusedWith(statusCode));
  }
  socket.allowHalfOpen = true;
  if (head.length > 0) socket.unshift(head);
  return socket.setNoDelay();
}
