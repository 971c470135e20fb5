import type { IncomingMessage } from 'node:http';
import querystring from 'node:querystring';
import type { Settings } from '@berth/contracts';
import type { FastifyInstance } from 'fastify';

/** The path of the public URL, such as `/berth`. Empty if it has none. */
export const publicPathOf = ({ publicUrl }: Pick<Settings, 'publicUrl'>) =>
  new URL(publicUrl).pathname.replace(/\/$/, '');

/**
 * Takes the public path off each request that still has it, so that a proxy may pass it on or strip it.
 * `isFunction` tells the URLs that Fastify does not route.
 */
export function stripPublicPath(
  fastify: FastifyInstance,
  settings: Settings,
  isFunction: (host: string, target: string) => boolean,
): void {
  const path = publicPathOf(settings);
  if (!path) return;
  fastify.server.prependListener('request', (request: IncomingMessage) => {
    const { url = '', method = 'GET', headers } = request;
    if (!url.startsWith(path) || /^[^/?]/.test(url.slice(path.length))) return;
    // On a function's own host, the whole path is the function's.
    if (isFunction(headers.host ?? '', '/')) return;
    const rest = url.slice(path.length).replace(/^(?!\/)/, '/');
    // A proxy hides these by their path, and would not know this second one.
    if (/^\/metrics\b/.test(querystring.unescape(rest))) return;
    // With a public path such as `/mcp`, a request that a proxy has stripped still begins with it.
    if (isFunction('', rest) || fastify.findRoute({ method, url: rest })) request.url = rest;
  });
}
