import type { JsonObject } from '@berth/mcp/runtime';
import { createParser } from 'eventsource-parser';
import { parseMessage, type RpcMessage, VERSION_KEY } from './connection.ts';
import { encodeHeader } from './param-headers.ts';

/** Revision 2026-07-28 repeats a request's subject in headers. */
export function modernHeaders({ method = '', params = {} }: RpcMessage): Record<string, string> {
  const version = (params._meta as JsonObject | undefined)?.[VERSION_KEY];
  if (typeof version !== 'string') return {};
  const name = params.name ?? params.uri;
  return {
    'mcp-protocol-version': version,
    'mcp-method': method,
    ...(typeof name === 'string' && { 'mcp-name': encodeHeader(name) }),
  };
}

/** Resolves to the body, unless it was a stream of events. Only HTTP+SSE names an endpoint. */
export async function readMessages(
  response: Response,
  signal: AbortSignal | undefined,
  hear: (message: RpcMessage) => void,
  onEndpoint?: (place: string) => void,
): Promise<string> {
  const offer = (text: string) => {
    const message = parseMessage(text);
    if (message) hear(message);
  };
  if (!response.body || !response.headers.get('content-type')?.startsWith('text/event-stream')) {
    const text = await response.text();
    offer(text);
    return text;
  }
  const parser = createParser({
    onEvent: ({ event, data }) => (event === 'endpoint' ? onEndpoint : offer)?.(data),
  });
  const decoder = new TextDecoder();
  const reader = response.body.getReader();
  signal?.addEventListener('abort', () => void reader.cancel().catch(() => {}));
  for (let read = await reader.read(); !read.done; read = await reader.read())
    parser.feed(decoder.decode(read.value as Uint8Array, { stream: true }));
  return '';
}
