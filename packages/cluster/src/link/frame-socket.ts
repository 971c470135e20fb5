import type { Socket } from 'node:net';
import { parseExact } from '@berth/exact-json';
import type { WebSocket } from 'ws';
import { z } from 'zod';
import type { FrameCipher } from './frame-cipher.ts';

const FRAME_CHARACTERS = 4 * 1024 * 1024;
const BEAT_MS = 1000;
/** An acknowledgement is delayed this long, so that it can share a frame with messages. */
const ACK_MS = 2;
/** Beats are counted, not timed, so that a pause of this process is not blamed on the other. */
const MOST_SILENT_BEATS = 5;

/** A frame with a `messages` field, even an empty one, is acknowledged on receipt, before it is handled. */
export const frameOf = <T>(message: z.ZodType<T>) =>
  z.object({ ack: z.boolean(), messages: z.array(message).optional() });

/** No size limit: both ends are authenticated, and uploads and bundles have their own limits. */
export const SOCKET_OPTIONS = { perMessageDeflate: false, maxPayload: 0 };

export interface FrameListener<In, Out> {
  message(message: In): void;
  /** `unsent` never left this process. */
  closed(unsent: Out[]): void;
}

/**
 * One end of a link. It keeps one unacknowledged frame in flight, and sends whatever gathered meanwhile as
 * the next: an idle link adds no delay, and a busy one batches itself.
 */
export class FrameSocket<In, Out> {
  readonly #waiting: { message: Out; json: string }[] = [];
  #inFlight = false;
  #owesAck = false;
  #ackTimer: NodeJS.Timeout | undefined;
  #offered: NodeJS.Immediate | undefined;
  #bytesRead = 0;
  #silentBeats = 0;

  constructor(
    private readonly socket: WebSocket,
    wire: Socket,
    private readonly cipher: FrameCipher,
    schema: ReturnType<typeof frameOf<In>>,
    listener: FrameListener<In, Out>,
  ) {
    const beating = setInterval(() => this.#beat(wire.bytesRead), BEAT_MS);
    socket.on('error', () => socket.terminate());
    socket.on('close', () => {
      clearInterval(beating);
      listener.closed(this.#waiting.splice(0).map(({ message }) => message));
    });
    socket.on('message', (data: Buffer) => {
      let frame;
      try {
        frame = schema.parse(parseExact(cipher.open(data)));
      } catch {
        return socket.terminate();
      }
      if (frame.ack) this.#inFlight = false;
      if (frame.messages) this.#oweAck();
      this.#offer();
      for (const message of frame.messages ?? []) listener.message(message);
    });
  }

  /** Throws if the message is too deep to be written as JSON. */
  send(message: Out): void {
    this.#waiting.push({ message, json: JSON.stringify(message) });
    this.#offer();
  }

  close(): void {
    this.socket.terminate();
  }

  #oweAck(): void {
    this.#owesAck = true;
    this.#ackTimer = setTimeout(() => this.#write(false), ACK_MS);
  }

  /** Messages of one turn of the event loop share a frame. */
  #offer(): void {
    if (this.#offered || !this.#canSend) return;
    this.#offered = setImmediate(() => {
      this.#offered = undefined;
      this.#write(this.#canSend);
    });
  }

  get #canSend(): boolean {
    return !this.#inFlight && this.#waiting.length > 0;
  }

  #write(withMessages: boolean): void {
    if (this.socket.readyState !== this.socket.OPEN || !(withMessages || this.#owesAck)) return;
    const ack = this.#owesAck;
    this.#owesAck = false;
    clearTimeout(this.#ackTimer);
    if (!withMessages) return this.socket.send(this.cipher.seal('{"ack":true}'));
    let characters = 0;
    const last = this.#waiting.findIndex(({ json }) => (characters += json.length) > FRAME_CHARACTERS);
    const messages = this.#waiting.splice(0, last === -1 ? Infinity : last + 1).map(({ json }) => json);
    this.#inFlight = true;
    this.socket.send(this.cipher.seal(`{"ack":${ack},"messages":[${messages.join()}]}`));
  }

  /** Any byte is a sign of life, since a large frame may take long to arrive. */
  #beat(bytesRead: number): void {
    this.#silentBeats = bytesRead === this.#bytesRead ? this.#silentBeats + 1 : 0;
    this.#bytesRead = bytesRead;
    if (this.#silentBeats >= MOST_SILENT_BEATS) this.close();
    else if (this.#inFlight) this.socket.ping();
    // A frozen peer leaves an empty frame unacknowledged, so calls wait behind it and can still go elsewhere.
    else this.#write(true);
  }
}
