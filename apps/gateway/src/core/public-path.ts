import type { IncomingMessage } from 'node:http';
import querystring from 'node:querystring';
import type { Settings } from '@berth/contracts';
import type { FastifyInstance } from 'fastify';
import { isId } from './ids.ts';

/** The path of the public URL, such as `/berth`. Empty if it has none. */
export const publicPathOf = ({ publicUrl }: Pick<Settings, 'publicUrl'>) =>
  new URL(publicUrl).pathname.replace(/\/$/, '');

const SERVER_URL = /^\/mcp\/[a-z0-9-]+(\/[a-z0-9-]+\/[a-z0-9-]+)?(\?|$)/;
const BY_PROJECT_ID = /^\/mcp\/(?:data|fn)\/([^/]+)/;

/**
 * Under the public path `/mcp`, `/mcp/console/main/app` is a page of the console if the proxy kept the path, and a
 * server of the tenant `console` if it stripped it. Only the request can tell which.
 */
function isForServer({ url = '', headers }: IncomingMessage): boolean {
  if (!SERVER_URL.test(url)) return false;
  // A function may speak MCP too, but its path has the project's id where a server's has a slug.
  const project = BY_PROJECT_ID.exec(url)?.[1];
  if (project) return !isId(project);
  return (
    /text\/event-stream/i.test(headers.accept ?? '') ||
    /\bmcp-/i.test([...Object.keys(headers), headers['access-control-request-headers']].join()) ||
    /[?&]sessionId=/.test(url)
  );
}

/**
 * Removes the public path from each request that still has it, so that a proxy may keep or strip it.
 * `isFunction` recognises functions' URLs, which Fastify does not route.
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
    // A proxy blocks `/metrics` by its path, and would not block it under the public path.
    if (/^\/metrics\b/.test(querystring.unescape(rest))) return;
    // With a public path such as `/mcp`, a request that a proxy has stripped still begins with it.
    if (path === '/mcp' && isForServer(request)) return;
    if (isFunction('', rest) || fastify.findRoute({ method, url: rest })) request.url = rest;
  });
}
