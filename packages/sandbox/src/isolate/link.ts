import { once } from 'node:events';
import { connect } from 'node:net';
import type { GuestMessage, HostMessage } from '@berth/contracts';
import { Pacer } from '@berth/hot-path';
import { WebSocket } from 'ws';
import { MAX_FRAME_BYTES, parseFrame } from '../calls/frames.ts';

/** workerd drops a socket that carries a message of more than 32 MB. */
const FRAME_CHARACTERS = 4 * 1024 * 1024;

export interface LinkListener {
  frame(messages: GuestMessage[]): void;
  /** The link closed, or the guest sent something that is not a frame. */
  broken(): void;
}

/** The worker's end of the link to a sandbox; @berth/contracts describes its frames. */
export class GuestLink {
  #waiting: string[] = [];
  #inFlight = false;
  readonly #pacer = new Pacer(() => this.#sendFrame());

  private constructor(private readonly socket: WebSocket) {}

  static async open(socketPath: string, listener: LinkListener): Promise<GuestLink> {
    const socket = new WebSocket('ws://sandbox/', {
      createConnection: () => connect(socketPath),
      perMessageDeflate: false,
      maxPayload: MAX_FRAME_BYTES,
      // Masking protects caches between a browser and a server. There are none here, and zero skips it.
      generateMask: (mask) => mask.fill(0),
      skipUTF8Validation: true,
    });
    const link = new GuestLink(socket);
    socket.on('error', () => listener.broken()).on('close', () => listener.broken());
    socket.on('message', (data: Buffer) => {
      const messages = parseFrame(data.toString());
      if (!messages) return listener.broken();
      if (messages[0]?.type === 'ack') {
        link.#inFlight = false;
        link.#offer();
      }
      listener.frame(messages);
    });
    await once(socket, 'open');
    return link;
  }

  send(message: HostMessage): void {
    this.#waiting.push(JSON.stringify(message));
    this.#offer();
  }

  /** Sends an empty frame to be acknowledged, unless a frame is in flight already. */
  ping(): void {
    if (this.#inFlight) return;
    this.#inFlight = true;
    this.socket.send('[]');
  }

  close(): void {
    this.socket.terminate();
  }

  #offer(): void {
    if (!this.#inFlight && this.#waiting.length > 0) this.#pacer.offer(this.#waiting.length);
  }

  #sendFrame(): number {
    if (this.#inFlight) return 0;
    let characters = 0;
    const last = this.#waiting.findIndex((json) => (characters += json.length) > FRAME_CHARACTERS);
    this.#inFlight = true;
    const messages = this.#waiting.splice(0, last === -1 ? Infinity : last + 1);
    this.socket.send(`[${messages.join()}]`);
    return messages.length;
  }
}
