import { Readable } from 'node:stream';
import {
  BerthError,
  type CallObserver,
  FETCH,
  formatBytes,
  type Inlet,
  type Limits,
  type Notification,
  RESPONSE_WINDOW_BYTES,
  ResponseHead,
  tooLarge,
} from '@berth/contracts';

const MOST_HEADER_CHARACTERS = 64 * 1024;

export const bodyTooLarge = ({ function_body_bytes }: Limits) =>
  tooLarge(`The request is over the limit of ${formatBytes(function_body_bytes)} (function_body_bytes).`);

const misbehaved = (what: string) => new BerthError('function_failed', `The function ${what}.`);

export class BodyPrefix {
  bytes = 0;
  readonly #parts: Buffer[] = [];

  constructor(private readonly most: number) {}

  get start(): Buffer {
    return Buffer.concat(this.#parts);
  }

  add(part: Buffer): void {
    if (this.bytes < this.most) this.#parts.push(part);
    this.bytes += part.length;
  }
}

/** Streams a function's request and response bodies. It does not trust the sandbox to respect flow control. */
export class BodyRelay implements CallObserver {
  /** Separate from the caller's signal: when the gateway ends the call, the caller still waits for a response. */
  readonly #own = new AbortController();
  readonly signal: AbortSignal;
  readonly inlet: Inlet = {};
  readonly head = Promise.withResolvers<ResponseHead>();
  readonly response = new Readable({ read: () => this.#makeRoom() });
  readonly sent: BodyPrefix;
  readonly received: BodyPrefix;
  given: ResponseHead | undefined;
  /** When the response was complete. The function may work on after that. */
  endedAt: number | undefined;
  /** Why this side ended the call, if it did. */
  problem: BerthError | undefined;
  #unacknowledged = 0;
  #isPulling = false;

  constructor(
    private readonly request: Readable | undefined,
    caller: AbortSignal,
    private readonly limits: Limits,
    private readonly now: () => number,
  ) {
    // Twice the captured size, so that a secret which spans the cut is still recognised.
    this.sent = new BodyPrefix(2 * limits.captured_bytes);
    this.received = new BodyPrefix(2 * limits.captured_bytes);
    this.signal = AbortSignal.any([caller, this.#own.signal]);
    this.response.on('error', () => {}).on('close', () => this.endedAt ?? this.#own.abort());
    request
      ?.pause()
      .on('data', this.#forward)
      .on('end', () => this.#pass(null));
  }

  notify({ method, params = {} }: Notification): void {
    if (this.endedAt !== undefined || this.signal.aborted) return;
    if (method === FETCH.pull) return this.#pull();
    if (!this.given) return this.#begin(params);
    if (method === FETCH.end) {
      this.endedAt = this.now();
      this.response.push(null);
      return this.#dropRequest();
    }
    if (method !== FETCH.chunk || typeof params.data !== 'string') return;
    const part = Buffer.from(params.data, 'base64');
    // Empty chunks do not count against the window, so they could accumulate without limit.
    if (part.length === 0) return;
    this.#unacknowledged += part.length;
    if (this.#unacknowledged + this.response.readableLength > 4 * RESPONSE_WINDOW_BYTES)
      return this.#abort(misbehaved('wrote too far ahead'));
    this.received.add(part);
    this.response.push(part);
  }

  /** Call it when the call ends. An incomplete response is destroyed, so that its reader sees the failure. */
  close(failure: unknown): void {
    this.#dropRequest();
    if (this.endedAt !== undefined) return;
    this.head.reject(failure);
    this.response.destroy(failure as Error);
  }

  #begin(params: unknown): void {
    const head = ResponseHead.safeParse(params).data;
    if (!head) return this.#abort(misbehaved('sent no proper response'));
    if (head.headers.flat().join('').length > MOST_HEADER_CHARACTERS)
      return this.#abort(misbehaved(`sent more than ${formatBytes(MOST_HEADER_CHARACTERS)} of headers`));
    this.head.resolve((this.given = head));
  }

  #makeRoom(): void {
    if (this.#unacknowledged < RESPONSE_WINDOW_BYTES / 2) return;
    this.inlet.feed?.({ room: this.#unacknowledged });
    this.#unacknowledged = 0;
  }

  #pull(): void {
    this.#isPulling = true;
    if (!this.request || this.request.readableEnded) this.#pass(null);
    else this.request.resume();
  }

  readonly #forward = (part: Buffer): void => {
    this.request?.pause();
    this.sent.add(part);
    if (this.sent.bytes > this.limits.function_body_bytes) this.#abort(bodyTooLarge(this.limits));
    else this.#pass(part.toString('base64'));
  };

  #pass(chunk: string | null): void {
    if (!this.#isPulling) return;
    this.#isPulling = false;
    this.inlet.feed?.({ chunk });
  }

  /** What the function has not read is thrown away, so that the connection can be used again. */
  #dropRequest(): void {
    this.#isPulling = false;
    this.request?.off('data', this.#forward).resume();
  }

  #abort(problem: BerthError): void {
    this.problem = problem;
    this.close(problem);
    this.#own.abort();
  }
}
