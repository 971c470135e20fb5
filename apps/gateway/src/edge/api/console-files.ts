import { readFile } from 'node:fs/promises';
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

/** The console is built without knowing its public path, so the path is written into its page. */
async function pageAt(publicPath: string, directory: string): Promise<string> {
  const page = await readFile(join(directory, 'index.html'), 'utf8');
  // A URL's path has its quotes and angle brackets escaped already.
  const path = publicPath.replaceAll('&', '&amp;');
  return page
    .replaceAll('"./assets/', () => `"${path}/console/assets/`)
    .replace('name="berth-path" content=""', () => `name="berth-path" content="${path}"`);
}

export async function serveConsole(
  fastify: FastifyInstance,
  directory: string,
  publicPath: string,
): Promise<void> {
  await fastify.register(async (scope) => {
    await scope.register(fastifyStatic, {
      root: join(directory, 'assets'),
      prefix: '/console/assets/',
      immutable: true,
      maxAge: '1y',
    });
    scope.get('/', (_request, reply) => reply.redirect(`${publicPath}/console/`));
    // The console is a single-page app, so all of its URLs serve the same page.
    for (const path of ['/console', '/console/*']) {
      scope.get(path, async (_request, reply) => {
        const page = await pageAt(publicPath, directory);
        return reply.headers(PAGE_HEADERS).type('text/html; charset=utf-8').send(page);
      });
    }
  });
}
