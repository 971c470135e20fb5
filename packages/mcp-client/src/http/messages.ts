import type { JsonObject } from '@berth/mcp/runtime';
import { createParser } from 'eventsource-parser';
import { parseMessages, type RpcMessage, VERSION_KEY } from '../protocol/connection.ts';
import { encodeHeader } from '../protocol/param-headers.ts';

/** Revision 2026-07-28 repeats a request's subject in headers. */
export function modernHeaders({ method = '', params = {} }: RpcMessage): Record<string, string> {
  const version = (params._meta as JsonObject | undefined)?.[VERSION_KEY];
  if (typeof version !== 'string') return {};
  const name = params.name ?? params.uri ?? params.taskId;
  return {
    'mcp-protocol-version': version,
    'mcp-method': method,
    ...(typeof name === 'string' && { 'mcp-name': encodeHeader(name) }),
  };
}

export const isEventStream = ({ ok, headers }: Response) =>
  ok && /^\s*text\/event-stream/i.test(headers.get('content-type') ?? '');

export interface EventListener {
  hear(message: RpcMessage): void;
  /** Only HTTP+SSE names an endpoint. */
  onEndpoint?(place: string): void;
  /** These two say where a stream can be resumed, and after how long. */
  lastEventId?: string;
  retryMs?: number;
}

export async function readEvents(
  { body }: Response,
  signal: AbortSignal,
  listener: EventListener,
): Promise<void> {
  if (!body) return;
  let isComplete = true;
  const parser = createParser({
    onRetry: (ms) => (listener.retryMs = ms),
    onEvent({ id, event, data }) {
      if (id && isComplete) listener.lastEventId = id;
      if (event === 'endpoint') listener.onEndpoint?.(data.trim());
      else for (const message of parseMessages(data)) listener.hear(message);
    },
  });
  const decoder = new TextDecoder();
  const reader = body.getReader();
  // A handler in this process does not end its stream when its request is aborted.
  const cancel = () => void reader.cancel().catch(() => {});
  if (signal.aborted) return cancel();
  signal.addEventListener('abort', cancel);
  try {
    for (let read = await reader.read(); !read.done; read = await reader.read())
      parser.feed(decoder.decode(read.value as Uint8Array, { stream: true }));
  } finally {
    signal.removeEventListener('abort', cancel);
  }
  // Some servers leave out the empty line after their last event. An event that was cut short is no JSON.
  isComplete = false;
  parser.feed('\n\n');
}
