import { AsyncLocalStorage } from 'node:async_hooks';
import type { GuestLog } from '@berth/contracts';
import { LOG_MARK } from '@berth/contracts/wire-names';
import type { LogLevel, SpanAttributes } from '@berth/mcp/runtime';
import { logParts } from './log-parts.ts';
import type { Outbox } from './outbox.ts';
import { describeThrown } from './thrown.ts';
import { writeLine } from './turns.ts';

/** The recording of the call whose code is running. */
export const current = new AsyncLocalStorage<Recording>();

let background: Recording;

/** `recording` takes what belongs to no call. */
export function recordBackground(recording: Recording): void {
  background = recording;
}

export const currentRecording = () => current.getStore() ?? background;

/** What a line costs besides its text, so that empty lines cannot go on for ever. */
const ENTRY_BYTES = 32;
let serial = 0;

/** What one call, or start-up, adds to its trace. */
export class Recording {
  #bytesLeft: number;

  constructor(
    readonly id: number,
    protected readonly outbox: Outbox,
    private readonly logBytes: number,
  ) {
    this.#bytesLeft = logBytes;
  }

  log(level: LogLevel, ...values: unknown[]): void {
    if (this.#bytesLeft <= 0) return;
    let bytes = 0;
    const parts = logParts(values).flatMap((part) => {
      const kept = part.slice(0, Math.max(0, this.#bytesLeft - bytes));
      bytes += Buffer.byteLength(part);
      return kept || [];
    });
    this.#sendLog(level, parts);
    this.#spend(bytes);
  }

  exception(thrown: unknown): void {
    this.outbox.send({ type: 'exception', id: this.id, error: describeThrown(thrown) });
  }

  async span<T>(name: string, attributes: SpanAttributes, work: () => T | Promise<T>): Promise<T> {
    const start = Date.now();
    let error: string | undefined;
    try {
      return await work();
    } catch (thrown) {
      error = describeThrown(thrown).message;
      throw thrown;
    } finally {
      if (this.#bytesLeft > 0) {
        const json = JSON.stringify({
          type: 'span',
          id: this.id,
          name,
          attributes,
          start,
          end: Date.now(),
          error,
        });
        if (json.length <= this.#bytesLeft) this.outbox.sendJson(json);
        this.#spend(json.length);
      }
    }
  }

  #spend(bytes: number): void {
    this.#bytesLeft -= bytes + ENTRY_BYTES;
    if (this.#bytesLeft > 0) return;
    this.#sendLog('warning', [`Logs were cut here: a call may log ${this.logBytes} bytes (log_bytes).`]);
  }

  #sendLog(level: LogLevel, parts: string[]): void {
    const message: GuestLog = { type: 'log', id: this.id, serial: ++serial, level, parts, time: Date.now() };
    const json = JSON.stringify(message);
    writeLine(`${LOG_MARK} ${json}`);
    this.outbox.sendJson(json);
  }
}
