/** The database's process shows that it makes progress by writing to its standard output, which needs no event loop. */
import { writeSync } from 'node:fs';
import type { Readable } from 'node:stream';

export const HEARTBEAT_MS = 250;
const AWAY_AFTER_MS = 5000;
const BEATS = { ok: '.', storage_full: '!' };

export type Condition = keyof typeof BEATS | 'away';

/** The database's side. */
export class Heartbeat {
  #lastAt = -Infinity;

  constructor(private readonly isFull: () => boolean) {}

  /** Cheap enough for every read and write. */
  beatIfDue(): void {
    if (performance.now() - this.#lastAt >= HEARTBEAT_MS) this.beat();
  }

  beat(): void {
    this.#lastAt = performance.now();
    try {
      writeSync(1, this.isFull() ? BEATS.storage_full : BEATS.ok);
    } catch {
      // The parent has exited, which the watchdog handles, or is briefly not reading.
    }
  }
}

/** The parent's side. Silence is counted in ticks, so that a pause of this process is not blamed on the database. */
export class HeartbeatWatch {
  #isFull = false;
  #silentMs = 0;

  constructor(output: Readable, stuckMs: number, on: { stuck(): void; full(): void }) {
    const timer = setInterval(() => {
      if ((this.#silentMs += HEARTBEAT_MS) > stuckMs) on.stuck();
    }, HEARTBEAT_MS).unref();
    output.setEncoding('latin1').on('data', (beats: string) => {
      const isFull = beats.endsWith(BEATS.storage_full);
      if (isFull && !this.#isFull) on.full();
      this.#isFull = isFull;
      this.#silentMs = 0;
    });
    output.once('close', () => {
      clearInterval(timer);
      this.#silentMs = Infinity;
    });
  }

  get condition(): Condition {
    if (this.#silentMs > AWAY_AFTER_MS) return 'away';
    return this.#isFull ? 'storage_full' : 'ok';
  }
}
