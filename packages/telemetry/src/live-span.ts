import { ATTR, type Span } from '@berth/contracts';
import type { Attributes } from '@opentelemetry/api';

export interface SpanListener {
  onStart?(span: LiveSpan): void;
  onEnd(span: LiveSpan): void;
}

/** Rounds to whole microseconds, as in an entry's key. */
export const storedTime = (ms: number) => Math.round(ms * 1000) / 1000;

/**
 * A span that is being recorded, in the form in which it is stored. OpenTelemetry's own is made from it only for a
 * collector, since that copies and checks every attribute, and would have to be copied again for the store.
 */
export class LiveSpan {
  #hasEnded = false;

  constructor(
    readonly traceId: string,
    readonly data: Span,
    private readonly listeners: SpanListener[],
  ) {
    for (const listener of listeners) listener.onStart?.(this);
  }

  /** Like every change, it does nothing once the span has ended. */
  setAttribute(name: string, value: Attributes[string]): this {
    if (value !== undefined && !this.#hasEnded) this.data.attributes[name] = value;
    return this;
  }

  setAttributes(attributes: Attributes): this {
    for (const [name, value] of Object.entries(attributes)) this.setAttribute(name, value);
    return this;
  }

  rename(name: string): void {
    if (!this.#hasEnded) this.data.name = name;
  }

  /** Events are bounded where they are made, by the limits that the docs state. */
  addEvent(name: string, attributes: Attributes, time: number): this {
    if (!this.#hasEnded) this.data.events.push({ name, time_ms: storedTime(time), attributes });
    return this;
  }

  end(failure: { type: string; message?: string } | undefined, time: number): void {
    if (this.#hasEnded) return;
    const { data } = this;
    if (failure) {
      data.attributes[ATTR.errorType] = failure.type;
      data.status = failure.type === 'cancelled' ? 'cancelled' : 'error';
      data.status_message = failure.message;
    }
    data.duration_ms = Math.max(0, storedTime(storedTime(time) - data.start_ms));
    this.#hasEnded = true;
    for (const listener of this.listeners) listener.onEnd(this);
  }
}
