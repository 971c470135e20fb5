import type { IncomingMessage, OutgoingHttpHeaders, ServerResponse } from 'node:http';
import { BerthError, type Notification } from '@berth/contracts';
import { COUNTED_BYTES } from '../../core/unsent-replies.ts';

/** Past this, a client is not reading, and notifications are dropped. Its result is still written. */
const MOST_UNREAD_BYTES = 1024 * 1024;
/** A client that leaves this many bytes of essential messages unread is disconnected. */
const MOST_OWED_BYTES = 32 * 1024 * 1024;

const STREAM_HEADERS = {
  'content-type': 'text/event-stream',
  'cache-control': 'no-cache, no-transform',
  'x-accel-buffering': 'no',
};

export interface AcceptedTypes {
  json: boolean;
  stream: boolean;
}

/** The most specific range that matches a type decides, and `q=0` refuses it. */
export function acceptedTypes(header: string | undefined): AcceptedTypes {
  if (header === 'application/json, text/event-stream' || !header?.trim())
    return { json: true, stream: true };
  const ranges = new Map(
    header
      .toLowerCase()
      .split(',')
      .map((range) => [range.split(';', 1)[0]?.trim(), !/;\s*q=0(\.0*)?\s*(;|$)/.test(range)]),
  );
  const accepts = (type: string, subtype: string) =>
    ranges.get(`${type}/${subtype}`) ?? ranges.get(`${type}/*`) ?? ranges.get('*/*') ?? false;
  return { json: accepts('application', 'json'), stream: accepts('text', 'event-stream') };
}

export const sseEvent = (json: string, id?: string) =>
  `event: message\n${id ? `id: ${id}\n` : ''}data: ${json}\n\n`;

/** Node keeps a string beside its bytes until they are sent, and counts only its characters. */
const forWriting = (text: string) => (text.length < COUNTED_BYTES ? text : Buffer.from(text));

/** One HTTP response. It is plain JSON, and becomes an SSE stream if a message must precede the answer. */
export class Exchange {
  readonly headers: OutgoingHttpHeaders = {};
  readonly accepts: AcceptedTypes;
  /** Called when the response becomes a stream, before anything is written to it. */
  onStream: (() => void) | undefined;
  /** Called when a write leaves `COUNTED_BYTES` or more unsent. */
  onUnsent: ((response: ServerResponse) => void) | undefined;
  #streaming = false;
  #quietTicks = 0;
  #wasCut = false;
  readonly #cutListeners: (() => void)[] = [];

  constructor(
    readonly request: IncomingMessage,
    private readonly response: ServerResponse,
  ) {
    this.accepts = acceptedTypes(request.headers.accept);
  }

  get isStreaming(): boolean {
    return this.#streaming;
  }

  get isBackedUp(): boolean {
    return this.response.writableLength >= MOST_UNREAD_BYTES;
  }

  header(name: string): string | undefined {
    return this.request.headers[name] as string | undefined;
  }

  /** Calls back when the client has gone without its answer. */
  onAbandoned(listener: () => void): void {
    if (this.response.destroyed || this.#wasCut) return listener();
    this.response.once('close', () => (this.response.writableEnded && !this.#wasCut) || listener());
  }

  onCut(listener: () => void): void {
    if (this.#wasCut) listener();
    else this.#cutListeners.push(listener);
  }

  /** Stops the request's work, because another answer, such as a refusal, is about to be written. */
  cut(): void {
    this.#wasCut = true;
    for (const listener of this.#cutListeners) listener();
    // A client that does not read would keep the response from closing.
    if (this.response.writableLength > 0) this.response.destroy();
  }

  requireStream(): void {
    if (!this.accepts.stream) throw new BerthError('not_acceptable', 'This needs Accept: text/event-stream.');
  }

  openStream(): void {
    if (this.#streaming || this.#wasCut) return;
    this.#streaming = true;
    this.response.writeHead(200, { ...this.headers, ...STREAM_HEADERS }).flushHeaders();
    this.onStream?.();
  }

  notify(notification: Notification): void {
    if (!this.isBackedUp) this.write(sseEvent(JSON.stringify({ jsonrpc: '2.0', ...notification })));
  }

  /** Called at intervals. Proxies and clients drop a response that stays silent. */
  keepAlive(): void {
    if (++this.#quietTicks > 1 && !this.isBackedUp) this.write(': keep-alive\n\n');
  }

  /** A list is the answer to a batch. Once a stream is open, the status can no longer be changed. */
  answer(message: object | object[], status = 200): void {
    if (this.response.writableEnded) return;
    if (this.#streaming || (status === 200 && !this.accepts.json)) {
      this.openStream();
      const events = [message].flat().map((one) => sseEvent(JSON.stringify(one)));
      this.response.end(forWriting(events.join('')));
      return this.#noteUnsent();
    }
    const body = JSON.stringify(message);
    this.headers['content-type'] = 'application/json';
    this.headers['content-length'] = Buffer.byteLength(body);
    this.response.writeHead(status, this.headers).end(forWriting(body));
    this.#noteUnsent();
  }

  end(status = 202): void {
    if (this.response.writableEnded) return;
    if (!this.#streaming) this.response.writeHead(status, this.headers);
    this.response.end();
  }

  /** For a message that must not be dropped. A client that does not read is disconnected instead. */
  deliver(message: object): void {
    if (this.response.writableLength > MOST_OWED_BYTES) this.response.destroy();
    else this.write(sseEvent(JSON.stringify({ jsonrpc: '2.0', ...message })));
  }

  write(text: string): void {
    if (!this.accepts.stream || this.response.writableEnded) return;
    this.openStream();
    this.#quietTicks = 0;
    this.response.write(forWriting(text));
    this.#noteUnsent();
  }

  #noteUnsent(): void {
    if (this.response.writableLength >= COUNTED_BYTES) this.onUnsent?.(this.response);
  }
}
