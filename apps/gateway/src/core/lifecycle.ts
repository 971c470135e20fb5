import { Injectable } from '@nestjs/common';

/** The gateway's stage of shutting down. */
@Injectable()
export class Lifecycle {
  /** The gateway still serves, but its health check tells load balancers to stop sending requests. */
  stopping = false;
  draining = false;
  /** The gateway is dropping connections itself, so a closed connection does not mean that the client cancelled. */
  closed = false;
  readonly #listeners = new Set<() => void>();
  readonly #closingListeners = new Set<() => void>();

  /** For streams that would never end by themselves. The returned function stops listening. */
  onDraining(listener: () => void): () => void {
    if (this.draining) queueMicrotask(listener);
    else this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** For requests that outlast the drain, and must send a last message before their connection is closed. */
  onClosing(listener: () => void): () => void {
    this.#closingListeners.add(listener);
    return () => this.#closingListeners.delete(listener);
  }

  /** Returns whether any request had a last message to send. */
  beginClosing(): boolean {
    this.closed = true;
    const listeners = [...this.#closingListeners];
    for (const listener of listeners) listener();
    return listeners.length > 0;
  }

  beginDraining(): void {
    this.draining = true;
    for (const listener of this.#listeners) listener();
  }
}
