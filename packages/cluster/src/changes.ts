import type { Channel } from '@berth/contracts';
import { z } from 'zod';
import type { Bus } from './bus.ts';

/** How long a value may be cached. It limits staleness when a change could not be published. */
export const MAX_AGE_MS = 60_000;
const RETRY_MS = 250;

/** `undefined` means that anything may have changed. */
type Listener = (subject: string | undefined) => void;

/** Tells every node that something in the database has changed, by a name such as `token:<id>`. */
export class Changes {
  /** Goes up with every change that this node hears of. */
  heard = 0;
  readonly #listeners: Listener[] = [];

  private constructor(
    private readonly bus: Bus,
    private readonly channel: Channel<string>,
  ) {}

  static async open(bus: Bus, topic: string): Promise<Changes> {
    const changes = new Changes(bus, { name: `invalidate:${topic}`, schema: z.string() });
    await bus.subscribe(changes.channel, (subject) => changes.#receive(subject));
    bus.onGap(() => changes.#receive(undefined));
    return changes;
  }

  /** Whether this node has heard of every change until a moment ago. */
  get current(): boolean {
    return this.bus.current;
  }

  listen(listener: Listener): void {
    this.#listeners.push(listener);
  }

  /** Call it after the change has committed. This node hears it at once, with or without the bus. */
  async announce(subject: string): Promise<void> {
    this.#receive(subject);
    await this.#publish(subject, performance.now() + MAX_AGE_MS);
  }

  #receive(subject: string | undefined): void {
    this.heard++;
    for (const listener of this.#listeners) listener(subject);
  }

  /** Retries until other nodes' cached values have expired, since this node may be the only one cut off from the bus. */
  async #publish(subject: string, deadline: number): Promise<void> {
    await this.bus.publish(this.channel, subject).catch(() => {
      if (performance.now() < deadline)
        setTimeout(() => void this.#publish(subject, deadline), RETRY_MS).unref();
    });
  }
}
