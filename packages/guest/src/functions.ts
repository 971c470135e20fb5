import type { FunctionRequest } from '@berth/contracts';
import { FETCH, RESPONSE_WINDOW_BYTES } from '@berth/contracts/wire-names';
import { type Host, type JsonObject, sqlOf } from '@berth/mcp/runtime';
import { isEncoded, mayBeDecoded } from './content-encoding.ts';
import { answerRoundedInteger, refuseRoundedIntegers } from './globals/request-json.ts';
import type { RunningCall } from './running-call.ts';
import type { Bundle, HostedServer } from './servers/hosted-server.ts';

const CHUNK_BYTES = 64 * 1024;

type Handler = (request: Request, env: Host['env'], context: object) => unknown;

function handlerIn({ default: main }: JsonObject): Handler {
  const method = (main as JsonObject | null | undefined)?.fetch;
  if (typeof method === 'function') return (method as Handler).bind(main);
  throw new Error('It exports no handler. Add `export default { async fetch(request, env) { … } };`.');
}

/** The two bodies of one call. Each moves when its reader has asked. */
class Bodies {
  #room = RESPONSE_WINDOW_BYTES;
  #onRoom: (() => void) | undefined;
  #onChunk: ((chunk: string | null) => void) | undefined;
  #reader: ReadableStreamDefaultReader<unknown> | undefined;

  constructor(private readonly call: RunningCall) {
    call.onFeed = (feed) => {
      if ('chunk' in feed) return this.#onChunk?.(feed.chunk);
      this.#room += feed.room;
      this.#onRoom?.();
    };
    call.onCancel(() => {
      this.#onChunk?.(null);
      this.#onRoom?.();
      this.#reader?.cancel().catch(() => {});
    });
  }

  incoming(): ReadableStream<Uint8Array> {
    const pull = async (controller: ReadableStreamDefaultController<Uint8Array>) => {
      this.call.signal.throwIfAborted();
      this.call.notify(FETCH.pull, {});
      const chunk = await new Promise<string | null>((resolve) => (this.#onChunk = resolve));
      // A body that was cut short must not look complete.
      this.call.signal.throwIfAborted();
      if (chunk === null) controller.close();
      else controller.enqueue(new Uint8Array(Buffer.from(chunk, 'base64')));
    };
    return new ReadableStream({ pull }, { highWaterMark: 0 });
  }

  /** `onPart` sees each part before it is sent. */
  async send(body: ReadableStream<unknown>, onPart: (bytes: Buffer) => void): Promise<void> {
    const reader = (this.#reader = body.getReader());
    while (!this.call.cancelled) {
      const { done, value } = await reader.read();
      if (done) return;
      const bytes = ArrayBuffer.isView(value)
        ? Buffer.from(value.buffer, value.byteOffset, value.byteLength)
        : Buffer.from(value as string);
      if (bytes.length > 0) onPart(bytes);
      for (let at = 0; at < bytes.length && !this.call.cancelled; at += CHUNK_BYTES) {
        if (this.#room <= 0) await new Promise<void>((resolve) => (this.#onRoom = resolve));
        const part = bytes.subarray(at, at + CHUNK_BYTES);
        this.#room -= part.length;
        this.call.notify(FETCH.chunk, { data: part.toString('base64') });
      }
    }
    await reader.cancel();
  }
}

async function serve(call: RunningCall, handler: Handler, env: Host['env']): Promise<JsonObject> {
  const { method, url, headers, hasBody } = call.params as FunctionRequest;
  const bodies = new Bodies(call);
  const later: Promise<unknown>[] = [];
  const context = {
    sql: sqlOf(env),
    waitUntil: (work: unknown) =>
      void later.push(Promise.resolve(work).catch((thrown: unknown) => call.exception(thrown))),
    passThroughOnException() {},
  };
  const body = hasBody ? bodies.incoming() : undefined;
  const request = new Request(url, { method, headers, body, signal: call.signal });
  const response = await (async () => handler(request, env, context))().catch(answerRoundedInteger);
  if (!(response instanceof Response)) throw new TypeError('fetch() must return a Response.');
  if (response.status === 0) throw new TypeError('fetch() returned Response.error().');
  if (response.status < 200)
    throw new TypeError('A function cannot switch protocols, and so cannot serve a WebSocket.');

  const encoding = response.headers.get('content-encoding');
  let isHeadSent = false;
  const sendHead = (start: Buffer = Buffer.alloc(0)) => {
    if (isHeadSent) return;
    isHeadSent = true;
    const isStale = mayBeDecoded(encoding) && !isEncoded(encoding, start);
    const sent = [...response.headers].filter(([name]) => !(isStale && name === 'content-encoding'));
    call.notify(FETCH.head, { status: response.status, headers: sent });
  };
  if (!mayBeDecoded(encoding)) sendHead();
  if (method === 'HEAD') await response.body?.cancel();
  else if (response.body) await bodies.send(response.body, sendHead);
  sendHead();
  call.notify(FETCH.end, {});
  // The caller has its answer. This work may add more.
  for (const work of later) await work;
  return {};
}

/** Loads a function's module, and fails if it has no handler. */
export async function loadFunction(bundle: Bundle, { env }: Host): Promise<HostedServer> {
  refuseRoundedIntegers();
  const handler = handlerIn(await bundle.load());
  return { handle: (call) => serve(call, handler, env) };
}
