/**
 * Tells one listener that a call is no longer wanted. It stands in for `AbortSignal`, which costs
 * several microseconds to make and to listen to.
 */
export class Cancellation {
  cancelled = false;
  #listener: (() => void) | undefined;

  /** Replaces the listener: a call is in one place at a time. */
  onCancel(listener: (() => void) | undefined): void {
    this.#listener = listener;
    if (this.cancelled) listener?.();
  }

  cancel(): void {
    if (this.cancelled) return;
    this.cancelled = true;
    this.#listener?.();
  }
}
