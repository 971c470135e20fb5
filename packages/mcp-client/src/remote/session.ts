import type { JsonObject, Manifest } from '@berth/mcp/runtime';
import { changedPins, pinsOf } from '@berth/server-model';
import type { SessionConnection } from '../http/endpoint.ts';
import { openOverHttp } from '../http/open.ts';
import { type ConnectedServer, SDK_ABILITIES } from '../protocol/connected-server.ts';
import { NoReply } from '../protocol/failures.ts';
import type { ClientHost } from '../protocol/host.ts';
import type { Address } from './address.ts';

/** How old a reading may be when a call relies on it. Many servers announce no changes. */
const FRESH_MS = 60_000;
/** Gathers a burst of announcements into one reading. */
const SETTLE_MS = 250;

export type Offer = Manifest & { pins: Record<string, string> };

export interface Reading {
  offer: Offer;
  /** The keys of the pins that it does not match. */
  changed: Set<string>;
}

export interface SessionOptions {
  slug: string;
  /** How long the remote server may take to say what it offers. */
  timeoutMs: number;
  pinned: Offer | undefined;
  onOffer(offer: Offer): void;
}

/** One session with the remote server, and what it was last seen to offer there. */
export class RemoteSession {
  /** How many calls are using it. */
  calls = 0;
  idleTimer: NodeJS.Timeout | undefined;
  #connection: SessionConnection | undefined;
  #isClosed = false;
  #server: Promise<ConnectedServer> | undefined;
  #reading: { result: Promise<Reading>; until: number } | undefined;
  #settling: NodeJS.Timeout | undefined;

  constructor(
    private readonly address: Address,
    private readonly host: ClientHost,
    private readonly options: SessionOptions,
  ) {}

  get hasOpened(): boolean {
    return this.#server !== undefined;
  }

  get hasSession(): boolean {
    return this.hasOpened && this.#connection?.hasSession === true;
  }

  server(): Promise<ConnectedServer> {
    return (this.#server ??= this.#inTime(this.#open()).catch((error: unknown) => {
      this.#server = undefined;
      throw error;
    }));
  }

  /** Without its resources, which are data and no definitions. */
  reading(): Promise<Reading> {
    if (!this.#reading || Date.now() >= this.#reading.until) {
      const reading = { result: this.#read(), until: Date.now() + FRESH_MS };
      reading.result.catch(() => (reading.until = 0));
      this.#reading = reading;
    }
    return this.#reading.result;
  }

  async close(): Promise<void> {
    clearTimeout(this.#settling);
    this.#isClosed = true;
    await this.#connection?.close();
  }

  #open(): Promise<ConnectedServer> {
    return openOverHttp({
      slug: this.options.slug,
      host: { ...this.host, notify: (method, params) => this.#hear(method, params) },
      endpoint: this.address,
      onConnection: (connection) => {
        this.#connection = connection;
        if (this.#isClosed) void connection.close();
      },
    });
  }

  async #read(): Promise<Reading> {
    const read = await this.#inTime((await this.server()).manifest([]));
    const offer: Offer = { ...SDK_ABILITIES, ...read, pins: pinsOf(read) };
    this.options.onOffer(offer);
    return { offer, changed: new Set(changedPins(this.options.pinned ?? offer, offer)) };
  }

  #hear(method: string, params: JsonObject | undefined): void {
    if (!/^notifications\/(tools|prompts)\/list_changed$/.test(method))
      return this.host.notify(method, params);
    this.#reading = undefined;
    this.#settling ??= setTimeout(() => {
      this.#settling = undefined;
      this.reading().catch(() => {});
    }, SETTLE_MS);
  }

  #inTime<T>(work: Promise<T>): Promise<T> {
    const { timeoutMs } = this.options;
    const late = Promise.withResolvers<never>();
    const message = `${this.address.subject} did not say what it offers within ${timeoutMs} ms.`;
    const timer = setTimeout(() => late.reject(new NoReply(message)), timeoutMs);
    return Promise.race([work, late.promise]).finally(() => clearTimeout(timer));
  }
}
