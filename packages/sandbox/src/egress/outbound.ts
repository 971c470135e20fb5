import type { IncomingMessage } from 'node:http';
import type { SpanParent } from '@berth/contracts';

/** An outbound request or connection. A TCP connection has the method `CONNECT` and a `tcp:` URL. */
export interface Outbound {
  method: string;
  url: URL;
}

export interface OutboundEnd {
  status?: number;
  error?: { type: string; message: string };
  /** Why sealed secrets were not put into it. */
  notes?: string[];
}

export interface OutboundRecorder {
  /** The parent span for requests to the data API, which records its own spans. */
  readonly parent?: SpanParent;
  /** The database became unavailable during a statement, so a failure of the call is the platform's fault. */
  noteLostStatement?(): void;
  /** Returns what to call when it has ended, with the `traceparent` that the request is to carry, if any. */
  outbound(request: Outbound): ((end: OutboundEnd) => void) & { traceparent?: string };
}

export function httpTarget(request: Pick<IncomingMessage, 'method' | 'url'>): Outbound | undefined {
  const url = URL.parse(request.url ?? '');
  return url && /^https?:$/.test(url.protocol) ? { method: request.method ?? 'GET', url } : undefined;
}

/** `target` is `host:port`. */
export function tcpTarget(target: string): Outbound | undefined {
  // Parsed as http first, because only special schemes put hosts such as 0x7f.1 in their usual form.
  const [, host, port] = /^(.+):(\d{1,5})$/.exec(target) ?? [];
  const hostname =
    host && URL.parse(`http://${host.includes(':') && !host.startsWith('[') ? `[${host}]` : host}`)?.hostname;
  const url = hostname && URL.parse(`tcp://${hostname}:${port}`);
  return url ? { method: 'CONNECT', url } : undefined;
}
