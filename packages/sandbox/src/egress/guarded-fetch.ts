import { request as send } from 'undici';
import type { Proxies } from '@berth/contracts';
import { dispatcherTo } from './dispatcher.ts';
import { EgressGuard } from './guard.ts';
import { TlsContexts } from './tls-contexts.ts';

export { proxyRefusalIn } from './company-proxy.ts';
export { EgressRefusal } from './guard.ts';

const TIMEOUT_MS = 5000;
const MAX_BYTES = 1024 * 1024;
const BODILESS = [204, 205, 304];

export interface GuardedFetchOptions {
  /** The non-public ranges and host names that may be reached. */
  allow: string[];
  proxies: Proxies;
  /** PEM certificates to trust besides the usual ones. */
  ca?: string | null;
  /** Answer as soon as the status is known, with no body. */
  dropsBody?: boolean;
}

/**
 * `fetch` for the small documents that the platform reads from a URL which a tenant or a client chose.
 * It follows no redirect, and inflates no body.
 */
export function guardedFetch({ allow, proxies, ca = null, dropsBody = false }: GuardedFetchOptions) {
  const guard = new EgressGuard(allow, proxies);
  const tlsContexts = new TlsContexts(ca);
  return async (input: string | URL | Request, init?: RequestInit): Promise<Response> => {
    const request = new Request(input, init);
    const destination = await guard.route(new URL(request.url));
    const dispatcher = dispatcherTo(
      destination,
      tlsContexts.context(),
      dropsBody ? {} : { maxResponseSize: MAX_BYTES },
    );
    try {
      const {
        statusCode: status,
        headers,
        body,
      } = await send(request.url, {
        dispatcher,
        method: request.method,
        headers: Object.fromEntries(request.headers),
        body: request.body && (await request.bytes()),
        signal: AbortSignal.any([request.signal, AbortSignal.timeout(TIMEOUT_MS)]),
      });
      // Closing the connection makes an unread body emit an error.
      body.on('error', () => {});
      return new Response(dropsBody || BODILESS.includes(status) ? null : await body.arrayBuffer(), {
        status,
        headers: Object.entries(headers).map(([name, value]): [string, string] => [name, String(value)]),
      });
    } finally {
      await dispatcher.destroy();
    }
  };
}
