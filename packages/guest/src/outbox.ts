import type { GuestMessage } from '@berth/contracts';
import { runOtherMicrotasks } from './turns.ts';

/** workerd drops a socket that carries a message of more than 32 MB. */
const FRAME_CHARACTERS = 2 * 1024 * 1024;

/** Gathers the messages of one turn into one frame. */
export class Outbox {
  #messages: string[] = [];
  #characters = 0;
  #held = false;

  constructor(protected readonly sendFrame: (frame: string) => void) {}

  send(message: GuestMessage): void {
    this.sendJson(JSON.stringify(message));
  }

  sendJson(json: string): void {
    if (this.#characters + json.length > FRAME_CHARACTERS) this.#flush();
    this.#messages.push(json);
    this.#characters += json.length;
    if (!this.#held) void this.gather(async () => {});
  }

  /** Holds messages back while `work` runs, which must not wait for I/O. */
  async gather(work: () => Promise<void>): Promise<void> {
    this.#held = true;
    await work();
    await runOtherMicrotasks();
    this.#held = false;
    this.#flush();
  }

  #flush(): void {
    if (this.#messages.length === 0) return;
    this.sendFrame(`[${this.#messages.join()}]`);
    this.#messages = [];
    this.#characters = 0;
  }
}
