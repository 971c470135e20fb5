import type { Channel } from '@berth/contracts';

export type Unsubscribe = () => void;

/** Messages between nodes, in order and at most once. Whatever must not be lost is in PostgreSQL too. */
export interface Bus {
  publish<T>(channel: Channel<T>, message: T): Promise<void>;
  /** Resolves once every later message will be heard. */
  subscribe<T>(channel: Channel<T>, listener: (message: T) => void): Promise<Unsubscribe>;
  /** Whether this node has heard everything published until a moment ago. */
  readonly current: boolean;
  /** Calls back whenever messages may have been missed. */
  onGap(listener: () => void): void;
}

export class Listeners {
  readonly #byChannel = new Map<string, Set<(message: unknown) => void>>();

  constructor(private readonly onError: (error: unknown) => void) {}

  /** The returned function removes the listener, and says whether it was the channel's last. */
  add(channel: string, listener: (message: unknown) => void): () => boolean {
    const listeners = this.#byChannel.get(channel) ?? new Set();
    this.#byChannel.set(channel, listeners.add(listener));
    return () => listeners.delete(listener) && listeners.size === 0 && this.#byChannel.delete(channel);
  }

  emit(channel: string, message: unknown): void {
    for (const listener of this.#byChannel.get(channel) ?? []) {
      try {
        listener(message);
      } catch (error) {
        this.onError(error);
      }
    }
  }

  channels(): string[] {
    return [...this.#byChannel.keys()];
  }
}

export class MemoryBus implements Bus {
  readonly current = true;
  readonly #listeners: Listeners;

  constructor(onError: (error: unknown) => void = console.error) {
    this.#listeners = new Listeners(onError);
  }

  async publish<T>(channel: Channel<T>, message: T): Promise<void> {
    this.#listeners.emit(channel.name, message);
  }

  async subscribe<T>(channel: Channel<T>, listener: (message: T) => void): Promise<Unsubscribe> {
    return this.#listeners.add(channel.name, (message) => listener(message as T));
  }

  onGap(): void {}
}
