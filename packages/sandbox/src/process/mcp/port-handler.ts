import { callbackify } from 'node:util';
import type { FetchHandler } from '@berth/mcp-client';
import { McpError } from '@berth/mcp/runtime';
import { Agent, type buildConnector, fetch } from 'undici';
import type { RunningJail } from '../jails.ts';
import type { Destination } from '../supervisor/messages.ts';
import { TOO_LARGE } from './stdio-connection.ts';

/** A stream of events lasts as long as its sandbox, so its size is limited for each event. */
function limitingMessages(mostBytes: number) {
  let bytes = 0;
  return new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      const lastBreak = chunk.lastIndexOf(0x0a);
      const endsEvent = [1, 2].some((back) => lastBreak >= back && chunk[lastBreak - back] === 0x0a);
      bytes += chunk.length;
      if (bytes > mostBytes) return stream.error(new McpError(TOO_LARGE, ''));
      if (endsEvent) bytes = chunk.length - lastBreak;
      stream.enqueue(chunk);
    },
  });
}

/** Sends requests to a port inside a jail. Its connections end with the jail. */
export function portHandler(jail: RunningJail, at: Destination, mostBytes: number): FetchHandler {
  const dispatcher = new Agent({
    headersTimeout: 0,
    bodyTimeout: 0,
    // Shorter than servers keep an idle connection, so that no request meets one that is closing.
    keepAliveMaxTimeout: 1000,
    keepAliveTimeout: 1000,
    connect: callbackify(async (_options: unknown) => {
      const socket = await jail.dial(at);
      if (!socket) throw new Error('The server has ended.');
      return socket.setNoDelay();
    }) as unknown as buildConnector.connector,
  });
  void jail.exited.then(() => dispatcher.destroy());

  return async (request) => {
    // Servers check the Host header against their own port.
    const url = Object.assign(new URL(request.url), { port: at.port });
    const response = await fetch(url, {
      dispatcher,
      method: request.method,
      headers: [...request.headers].filter(([name]) => name !== 'host'),
      body: request.body && (await request.text()),
      signal: request.signal,
    });
    const body = (response.body as ReadableStream<Uint8Array> | null)?.pipeThrough(
      limitingMessages(mostBytes),
    );
    return new Response(body, { status: response.status, headers: [...response.headers] });
  };
}
