import { randomUUID } from 'node:crypto';
import type { Channel } from '@berth/contracts';
import { parseExact } from '@berth/exact-json';
import type { Redis } from 'ioredis';
import { type Bus, Listeners, type Unsubscribe } from './bus.ts';

const HEARTBEAT_MS = 200;
const TRUSTED_FOR_MS = 800;
const BEATS_A_CHECK = 5;

/** What is sent in one turn of the event loop shares a write, and wakes Redis once. */
function corked(redis: Redis): Redis {
  const { stream } = redis;
  if (!stream.writableCorked) {
    stream.cork();
    setImmediate(() => stream.uncork());
  }
  return redis;
}

/**
 * Redis delivers in order, so a node that hears its own numbered heartbeat has heard everything
 * published before it. A number that goes missing means that other messages may have, too.
 */
export class RedisBus implements Bus {
  readonly #listeners: Listeners;
  readonly #gapListeners: (() => void)[] = [];
  readonly #heartbeat = `heartbeat:${randomUUID()}`;
  #timer: NodeJS.Timeout | undefined;
  #sent = 0;
  #heard = 0;
  #silentChecks = 0;
  #trustedUntil = 0;

  constructor(
    private readonly publisher: Redis,
    private readonly subscriber: Redis,
    private readonly prefix: string,
    private readonly onError: (error: unknown) => void,
  ) {
    this.#listeners = new Listeners(onError);
  }

  async start(): Promise<void> {
    this.subscriber.on('message', (channel: string, text: string) => {
      try {
        this.#listeners.emit(channel, parseExact(text));
      } catch (error) {
        this.onError(error);
      }
    });
    this.subscriber.on('close', () => this.#gap());
    this.subscriber.on('ready', () => {
      this.subscriber.subscribe(...this.#listeners.channels()).catch(this.onError);
    });
    const heartbeat = this.#name(this.#heartbeat);
    this.#listeners.add(heartbeat, (beat) => {
      const [number, sentAt] = beat as [number, number];
      if (number !== this.#heard + 1) this.#gap();
      this.#heard = number;
      this.#trustedUntil = sentAt + TRUSTED_FOR_MS;
    });
    await this.subscriber.subscribe(heartbeat);
    const beat = () => {
      // A failed send shows up as a missing heartbeat.
      this.publisher.publish(heartbeat, JSON.stringify([++this.#sent, performance.now()])).catch(() => {});
      if (this.#sent % BEATS_A_CHECK === 0) this.#checkPrimary();
    };
    this.#timer = setInterval(beat, HEARTBEAT_MS);
    beat();
  }

  /**
   * Detects a failover. A replica accepts PUBLISH without forwarding it, but refuses a write, which makes the
   * publisher reconnect. The subscriber sends nothing, so only missing heartbeats show that its primary has gone.
   */
  #checkPrimary(): void {
    const missesBeats = () =>
      this.subscriber.status === 'ready' && this.#sent - this.#heard > 3 * BEATS_A_CHECK;
    this.publisher.set(this.#name('is-primary'), '', 'PX', 10_000).then(
      () => {
        this.#silentChecks = missesBeats() ? this.#silentChecks + 1 : 0;
        if (this.#silentChecks % 3 === 2) this.subscriber.stream.destroy();
      },
      () => {},
    );
  }

  stop(): void {
    clearInterval(this.#timer);
  }

  get current(): boolean {
    return performance.now() < this.#trustedUntil;
  }

  onGap(listener: () => void): void {
    this.#gapListeners.push(listener);
  }

  async publish<T>(channel: Channel<T>, message: T): Promise<void> {
    await corked(this.publisher).publish(this.#name(channel.name), JSON.stringify(message));
  }

  async subscribe<T>(channel: Channel<T>, listener: (message: T) => void): Promise<Unsubscribe> {
    const name = this.#name(channel.name);
    const remove = this.#listeners.add(name, (message) => listener(channel.schema.parse(message)));
    // While Redis is away this fails, and the subscription is made with the others when it is back.
    await corked(this.subscriber).subscribe(name).catch(this.onError);
    return () => {
      if (remove()) corked(this.subscriber).unsubscribe(name).catch(this.onError);
    };
  }

  #name(channel: string): string {
    return `${this.prefix}:${channel}`;
  }

  #gap(): void {
    this.#trustedUntil = 0;
    for (const listener of this.#gapListeners) listener();
  }
}
