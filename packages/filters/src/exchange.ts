import {
  type CallObserver,
  FETCH,
  type Inlet,
  type Notification,
  RESPONSE_WINDOW_BYTES,
  ResponseHead,
} from '@berth/contracts';

const PART_BYTES = 256 * 1024;

/** One request to a function and its response, both buffered in memory. */
export class BufferedExchange implements CallObserver {
  readonly #controller = new AbortController();
  readonly signal: AbortSignal = this.#controller.signal;
  readonly inlet: Inlet = {};
  readonly #response = Promise.withResolvers<{ status: number; text: string }>();
  /** Settles when the response is complete. The function may work on after that. */
  readonly response = this.#response.promise;
  readonly #parts: Buffer[] = [];
  #status = 0;
  #bytes = 0;
  #owed = 0;

  constructor(
    private body: Buffer,
    private readonly mostBytes: number,
  ) {}

  notify({ method, params = {} }: Notification): void {
    if (this.signal.aborted) return;
    if (method === FETCH.pull) this.#sendPart();
    else if (method === FETCH.head) this.#status = ResponseHead.safeParse(params).data?.status ?? 0;
    else if (method === FETCH.chunk) this.#take(Buffer.from(String(params.data), 'base64'));
    else if (method === FETCH.end)
      this.#response.resolve({ status: this.#status, text: Buffer.concat(this.#parts.splice(0)).toString() });
  }

  /** It changes nothing once the response is complete. */
  fail(cause: Error): void {
    this.#response.reject(cause);
    this.#controller.abort();
  }

  #sendPart(): void {
    const part = this.body.subarray(0, PART_BYTES);
    this.body = this.body.subarray(PART_BYTES);
    this.inlet.feed?.({ chunk: part.length > 0 ? part.toString('base64') : null });
  }

  #take(part: Buffer): void {
    if ((this.#bytes += part.length) > this.mostBytes) return this.fail(new RangeError('too large'));
    if (part.length > 0) this.#parts.push(part);
    if ((this.#owed += part.length) < RESPONSE_WINDOW_BYTES / 2) return;
    this.inlet.feed?.({ room: this.#owed });
    this.#owed = 0;
  }
}
