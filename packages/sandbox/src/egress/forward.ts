import http, { type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from 'node:http';
import https from 'node:https';
import type { Duplex, Readable, Transform } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createBrotliDecompress, createUnzip, createZstdDecompress } from 'node:zlib';
import { CALL_HEADER, EGRESS_ERROR_HEADER } from '@berth/contracts';
import type { Destination } from './guard.ts';
import type { PreparedRequest } from './seals.ts';
import type { TlsContexts } from './tls-contexts.ts';
import { unbracketed } from './company-proxy.ts';

const NOT_FORWARDED = [
  'connection',
  'keep-alive',
  'proxy-authorization',
  'proxy-connection',
  'te',
  'trailer',
  CALL_HEADER,
  EGRESS_ERROR_HEADER,
];
const IDLE_CONNECTION_MS = 4000;
const DECODERS = new Map<string, () => Transform>([
  ['gzip', createUnzip],
  ['x-gzip', createUnzip],
  ['deflate', createUnzip],
  ['br', createBrotliDecompress],
  ['zstd', createZstdDecompress],
]);

/** A destination that has been checked, and the request as it is to arrive there. */
export interface Route {
  url: URL;
  target: Destination;
  prepared: PreparedRequest;
  /** Prepares the request again with the caller's current credentials. */
  prepareAgain(): Promise<PreparedRequest>;
}

type Outgoing = Readable & Pick<IncomingMessage, 'method'>;

function endToEnd(headers: IncomingHttpHeaders): IncomingHttpHeaders {
  const kept = { ...headers };
  for (const name of NOT_FORWARDED) delete kept[name];
  return kept;
}

/** The response's headers, and the streams that its body passes through. Masking needs it decoded, and may change its length. */
function inbound(answer: IncomingMessage, { mask }: PreparedRequest, hasBody: boolean) {
  const headers = endToEnd(answer.headers);
  if (!mask || !hasBody) return { headers: mask?.headers(headers) ?? headers, stages: [] };
  const {
    'content-encoding': encoding = 'identity',
    'content-length': _length,
    'transfer-encoding': transfer = 'chunked',
    ...rest
  } = headers;
  const decoder = DECODERS.get(encoding.toLowerCase());
  if ((!decoder && encoding.toLowerCase() !== 'identity') || transfer.toLowerCase() !== 'chunked')
    throw new Error('its reply is encoded in a way that could hide a sealed secret');
  return { headers: mask.headers(rest), stages: [...(decoder ? [decoder()] : []), mask.body()] };
}

export function splice(one: Duplex, other: Duplex): void {
  for (const [from, to] of [
    [one, other],
    [other, one],
  ] as const) {
    from.pipe(to);
    from.on('error', () => to.destroy()).on('close', () => to.end(() => to.destroy()));
  }
}

/** Sends a sandbox's HTTP requests. Each sandbox has its own connection pool, so no connection is reused under another grant. */
export class Forwarder {
  readonly #agents: Partial<Record<string, http.Agent>> = {};

  constructor(private readonly tlsContexts: TlsContexts) {}

  /**
   * Resolves to the status once the response has been passed on. Redirects go back to the sandbox. A 401 is
   * dropped if `withholds` resolves to true.
   */
  request(
    request: Outgoing,
    response: ServerResponse,
    route: Route,
    withholds?: () => Promise<boolean>,
  ): Promise<number> {
    const { prepared } = route;
    return new Promise((resolve, reject) => {
      const upstream = this.#open(request, route, prepared.mask && { 'accept-encoding': 'identity' });
      const passOn = async (answer: IncomingMessage) => {
        const status = answer.statusCode ?? 0;
        try {
          if (status === 401 && withholds) {
            // A service that refuses a request may close before it has read it.
            upstream.off('error', reject).on('error', () => {});
            answer.on('error', () => {});
            if (await withholds()) {
              upstream.destroy();
              return resolve(status);
            }
          }
          if (status < 200 || status > 599) throw new Error(`the server answered with status ${status}`);
          const { headers, stages } = inbound(
            answer,
            prepared,
            request.method !== 'HEAD' && status !== 204 && status !== 304,
          );
          if (headers.location && status >= 300 && status < 400) prepared.redirect(headers.location);
          response.writeHead(status, headers).flushHeaders();
          // Tenant code need not read a body to its end, and that is no failure of the request.
          pipeline([answer, ...stages, response]).then(
            () => resolve(status),
            () => resolve(status),
          );
        } catch (error) {
          upstream.destroy();
          reject(error as Error);
        }
      };
      upstream.on('error', reject).on('response', (answer) => void passOn(answer));
      response.on('close', () => response.writableFinished || upstream.destroy());
      request.on('data', (part: Buffer) => prepared.inspect(part)).pipe(upstream);
    });
  }

  /** A WebSocket's handshake. Resolves to its status; the two sockets then stay joined. */
  upgrade(request: IncomingMessage, socket: Duplex, route: Route): Promise<number> {
    return new Promise((resolve, reject) => {
      const upstream = this.#open(request, route, { connection: 'upgrade' });
      upstream.on('error', reject);
      upstream.on('response', ({ statusCode }) =>
        upstream.destroy(new Error(`the server answered with status ${statusCode}`)),
      );
      upstream.on('upgrade', (answer, remote, head) => {
        const headers = Object.entries(answer.headers).map(
          ([name, value]) => `${name}: ${String(value)}\r\n`,
        );
        socket.write(`HTTP/1.1 101 Switching Protocols\r\n${headers.join('')}\r\n`);
        remote.setTimeout(0).unshift(head);
        splice(socket, remote);
        resolve(101);
      });
      socket.on('close', () => upstream.destroy());
      upstream.end();
    });
  }

  close(): void {
    for (const agent of Object.values(this.#agents)) agent?.destroy();
  }

  #open(
    { method }: Outgoing,
    { url, target, prepared }: Route,
    more?: IncomingHttpHeaders,
  ): http.ClientRequest {
    const secure = url.protocol === 'https:';
    const proxy = 'proxy' in target ? target.proxy.href : undefined;
    const proxyEnv = proxy && { HTTP_PROXY: proxy, HTTPS_PROXY: proxy };
    const options = {
      keepAlive: true,
      maxFreeSockets: 16,
      timeout: IDLE_CONNECTION_MS,
      ...(proxyEnv && { proxyEnv }),
    };
    const agent = (this.#agents[`${url.protocol}${proxy}`] ??= secure
      ? new https.Agent({ ...options, secureContext: this.tlsContexts.context() })
      : new http.Agent(options));
    return (secure ? https : http).request({
      ...('direct' in target ? target.direct : { host: unbracketed(url.hostname) }),
      agent,
      method,
      port: url.port,
      path: prepared.path,
      headers: { 'user-agent': 'Berth', ...endToEnd(prepared.headers), ...more, host: url.host },
    });
  }
}
