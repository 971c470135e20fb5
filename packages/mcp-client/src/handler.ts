import { ConnectedServer } from './protocol/connected-server.ts';
import { FetchConnection, type FetchHandler } from './protocol/fetch-connection.ts';
import type { ClientHost } from './protocol/host.ts';
import { SseConnection } from './remote/sse-connection.ts';

const SSE_URL = new URL('http://localhost/sse');

/** Connects to a web application that serves MCP at one of the usual paths, over Streamable HTTP or the older HTTP+SSE. */
export async function connectToHandler(
  handler: FetchHandler,
  slug: string,
  host: ClientHost,
): Promise<ConnectedServer> {
  try {
    return await ConnectedServer.open(new FetchConnection(handler), slug, host);
  } catch (error) {
    const older = new SseConnection(
      {
        url: SSE_URL,
        fetch: async (init, place = '') => await handler(new Request(new URL(place, SSE_URL), init)),
      },
      host,
    );
    return await ConnectedServer.open(older, slug, host).catch(() => Promise.reject(error));
  }
}
