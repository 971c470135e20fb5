import { ConnectedServer } from '../protocol/connected-server.ts';
import { isRefusal, NoReply } from '../protocol/failures.ts';
import type { ClientHost } from '../protocol/host.ts';
import type { Endpoint, SessionConnection } from './endpoint.ts';
import { HttpConnection } from './http-connection.ts';
import { SseConnection } from './sse-connection.ts';

export interface HttpOpening {
  slug: string;
  host: ClientHost;
  endpoint: Endpoint;
  /** Where the older transport is, if that is elsewhere. */
  olderEndpoint?: Endpoint;
  /** Hears of each connection before it is used, so that an opening that takes too long can be closed. */
  onConnection?(connection: SessionConnection): void;
}

/** Servers of HTTP+SSE answer a POST to their stream's URL in every way, so any failure is a reason to try that. */
export async function openOverHttp(opening: HttpOpening): Promise<ConnectedServer> {
  const { slug, host, endpoint, olderEndpoint = endpoint } = opening;
  const connection = new HttpConnection(endpoint, host);
  opening.onConnection?.(connection);
  try {
    return await ConnectedServer.open(connection, slug, host);
  } catch (error) {
    const isStreamable = connection.hasSession || (error instanceof NoReply && error.status === 429);
    await connection.close();
    if (isStreamable) throw error;
    const older = new SseConnection(olderEndpoint, host);
    opening.onConnection?.(older);
    return await ConnectedServer.open(older, slug, host, 'legacy').catch(async (second: unknown) => {
      await older.close();
      // The POST is often refused for its method alone, and the GET for the real cause.
      const isCause =
        !isRefusal(error) && second instanceof NoReply && [401, 403, 429].includes(second.status ?? 0);
      throw older.isRecognised || isCause ? second : error;
    });
  }
}
