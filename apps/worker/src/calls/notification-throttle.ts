import { type JsonObject, type Notification, PROGRESS } from '@berth/contracts';
import type { Scrubber } from '@berth/scrubber';

const BURST = 1000;
const EVERY_MS = 50;
const MESSAGE_CHARACTERS = 1000;

function cleanProgress({ progress, total, message }: JsonObject, secrets: Scrubber): Notification {
  const params = {
    progress,
    ...(typeof total === 'number' && { total }),
    ...(typeof message === 'string' && { message: secrets.text(message, MESSAGE_CHARACTERS).toWellFormed() }),
  };
  return { method: PROGRESS, params };
}

/**
 * Rate-limits one call's notifications with a token bucket. Over the limit, only the latest progress is sent and log
 * messages are dropped. Only what is sent is scrubbed, since scrubbing can cost the worker far more than sending cost
 * the sandbox.
 */
export class NotificationThrottle {
  #allowance = BURST;
  #countedAt = 0;
  #held: JsonObject | undefined;
  #timer: NodeJS.Timeout | undefined;

  constructor(
    private logBytesLeft: number,
    private readonly secrets: () => Scrubber,
    private readonly pass: (notification: Notification) => void,
  ) {}

  offer(notification: Notification): void {
    if (notification.method === 'notifications/message') {
      this.logBytesLeft -= JSON.stringify(notification).length;
      if (this.logBytesLeft >= 0 && this.#spend())
        this.pass({ ...notification, params: this.secrets().json(notification.params) });
    } else if (notification.method === PROGRESS) {
      if (typeof notification.params?.progress === 'number') this.#held = notification.params;
      if (this.#timer) return;
      if (this.#spend()) this.flush();
      else this.#timer = setTimeout(() => (this.#spend(), this.flush()), EVERY_MS);
    }
  }

  flush(): void {
    clearTimeout(this.#timer);
    const held = this.#held;
    this.#held = this.#timer = undefined;
    if (held) this.pass(cleanProgress(held, this.secrets()));
  }

  #spend(): boolean {
    const now = performance.now();
    this.#allowance = Math.min(BURST, this.#allowance + (now - this.#countedAt) / EVERY_MS);
    this.#countedAt = now;
    if (this.#allowance < 1) return false;
    this.#allowance--;
    return true;
  }
}
