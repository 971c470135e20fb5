import { BerthError, invalid, type Limits } from '@berth/contracts';
import { nestsDeeperThan, parseExact } from '@berth/exact-json';
import type { FastifyInstance } from 'fastify';

declare module 'fastify' {
  interface FastifyContextConfig {
    upload?: boolean;
    /** The limit to name when an upload's body is refused. */
    uploadLimit?: number;
  }
}

const utf8 = new TextDecoder('utf-8', { fatal: true });

const tooDeep = (depth: number) => invalid(`The body nests deeper than ${depth} levels (json_depth).`);

export function parseJson(body: Buffer, depth: number): unknown {
  let value: unknown;
  try {
    value = parseExact(utf8.decode(body));
  } catch (error) {
    if (error instanceof RangeError) throw tooDeep(depth);
    // The parser's own message quotes the body, which may hold a secret.
    const place = /at position \d+.*/.exec((error as Error).message)?.[0];
    throw new BerthError('invalid_json', `The body is not valid JSON in UTF-8${place ? `, ${place}` : ''}.`);
  }
  if (nestsDeeperThan(value, depth)) throw tooDeep(depth);
  return value;
}

/** JSON is the only kind of body, on every route. An empty one counts as none. */
export function acceptJson(fastify: FastifyInstance, limits: Limits): void {
  fastify.addHook('onRoute', (route) => {
    route.bodyLimit = limits.request_bytes;
    if (!route.config?.upload) return;
    // JSON escaping makes source text larger, and the body also holds vars. The files are measured later.
    route.bodyLimit += 2 * limits.upload_bytes;
    route.config.uploadLimit = limits.upload_bytes;
  });
  fastify.removeAllContentTypeParsers();
  fastify.addContentTypeParser('application/json', { parseAs: 'buffer' }, (_request, body: Buffer, done) => {
    let value: unknown;
    try {
      if (body.length > 0) value = parseJson(body, limits.json_depth);
    } catch (error) {
      return done(error as Error);
    }
    done(null, value);
  });
}
