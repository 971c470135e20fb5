import { join } from 'node:path';
import fastifyStatic from '@fastify/static';
import type { FastifyInstance } from 'fastify';

/** The console shows tenants' text and holds a token, so it may load and reach nothing but us. */
const PAGE_HEADERS = {
  'content-security-policy':
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  'x-content-type-options': 'nosniff',
  'referrer-policy': 'no-referrer',
  'cache-control': 'no-cache',
};

export async function serveConsole(fastify: FastifyInstance, directory: string): Promise<void> {
  await fastify.register(async (scope) => {
    await scope.register(fastifyStatic, {
      root: join(directory, 'assets'),
      prefix: '/console/assets/',
      immutable: true,
      maxAge: '1y',
    });
    scope.get('/', (_request, reply) => reply.redirect('/console/'));
    // Every view has a URL, and all of them are the one page.
    for (const path of ['/console', '/console/*']) {
      scope.get(path, (_request, reply) =>
        reply.headers(PAGE_HEADERS).sendFile('index.html', directory, { cacheControl: false }),
      );
    }
  });
}
