import type { TunnelEvent, TunnelRequest } from '@berth/contracts';
import { TUNNEL_HEADER } from '@berth/contracts/wire-names';
import { current, currentRecording } from '../recording.ts';
import { markTurn } from '../turns.ts';

/** Well under the size of message that the proxy takes. */
const CHUNK_BYTES = 256 * 1024;

export type TunnelInput =
  | TunnelEvent
  | { type: 'open' }
  | { type: 'data'; bytes: Buffer }
  | { type: 'close' };

/** The sandbox's end of a TCP connection that the egress proxy holds; @berth/contracts describes it. */
export class Tunnel {
  #socket: WebSocket | undefined;
  #waiting: (string | Uint8Array)[] = [];
  #closed = false;
  /** A pooled connection outlives the call that opened it, so what arrives belongs to whoever wrote last. */
  #owner = currentRecording();

  constructor(
    host: string,
    port: number,
    private readonly listener: (heard: TunnelInput) => void,
  ) {
    this.#open(`${host}:${port}`).catch(({ message, cause }: Error & { cause?: NodeJS.ErrnoException }) =>
      this.#hear({ type: 'error', code: cause?.code ?? 'ECONNRESET', message: cause?.message ?? message }),
    );
  }

  write(bytes: Uint8Array): void {
    this.#owner = currentRecording();
    // Copied, because the writer may reuse its buffer before this is sent.
    for (let at = 0; at < bytes.length; at += CHUNK_BYTES)
      this.#send(new Uint8Array(bytes.subarray(at, at + CHUNK_BYTES)));
  }

  ask(request: TunnelRequest): void {
    this.#send(JSON.stringify(request));
  }

  close(): void {
    if (this.#closed) return;
    this.#closed = true;
    this.#socket?.close();
  }

  async #open(target: string): Promise<void> {
    const headers = { upgrade: 'websocket', [TUNNEL_HEADER]: encodeURIComponent(target) };
    const { webSocket: socket } = (await fetch('http://tunnel/', { headers })) as UpgradedResponse;
    socket.binaryType = 'arraybuffer';
    socket.accept();
    if (this.#closed) return socket.close();
    this.#socket = socket;
    socket.addEventListener('message', ({ data }) =>
      this.#hear(
        typeof data === 'string'
          ? (JSON.parse(data) as TunnelEvent)
          : { type: 'data', bytes: Buffer.from(data as ArrayBuffer) },
      ),
    );
    for (const ending of ['close', 'error']) {
      socket.addEventListener(ending, () => {
        this.#hear({ type: 'close' });
        this.#closed = true;
      });
    }
    for (const message of this.#waiting.splice(0)) socket.send(message);
    this.#hear({ type: 'open' });
  }

  #send(message: string | Uint8Array): void {
    if (this.#closed) return;
    if (this.#socket) this.#socket.send(message);
    else this.#waiting.push(message);
  }

  #hear(heard: TunnelInput): void {
    if (this.#closed) return;
    markTurn(this.#owner.id);
    try {
      current.run(this.#owner, this.listener, heard);
    } catch (thrown) {
      this.#owner.exception(thrown);
    }
  }
}
