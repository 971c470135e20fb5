import { withPlainNumbers } from '@berth/exact-json';
import type { JsonObject, Manifest } from '@berth/mcp/runtime';
import { ConnectedServer, SDK_ABILITIES } from '../protocol/connected-server.ts';
import type { ClientHost } from '../protocol/host.ts';
import type { Address, RemoteConnection } from './address.ts';
import { NoStreamableHttp, RemoteFailure } from './failures.ts';
import { HttpConnection } from './http-connection.ts';
import { SseConnection } from './sse-connection.ts';

/** How old a reading may be when a call relies on it. Many servers announce no changes. */
const FRESH_MS = 60_000;
/** Gathers a burst of announcements into one reading. */
const SETTLE_MS = 250;

export type Offer = Manifest & { pins: Record<string, string> };

export interface SessionOptions {
  slug: string;
  /** How long the remote server may take to say what it offers. */
  timeoutMs: number;
  onOffer(offer: Offer): void;
}

const withSortedKeys = (_key: string, value: unknown) =>
  value && typeof value === 'object' && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).toSorted(([a], [b]) => (a < b ? -1 : 1)))
    : value;

/** Stored versions hold these digests, so the way to make them cannot change. Namesakes share one. */
function pinsOf({ tools, prompts, resource_templates, instructions }: Manifest): Record<string, string> {
  // Loaded here, or it would add to every server's cold start.
  const { createHash } = process.getBuiltinModule('node:crypto');
  const pins: Record<string, string> = {};
  const pin = (key: string, definition: unknown) =>
    (pins[key] = createHash('sha256')
      .update((pins[key] ?? '') + JSON.stringify(withPlainNumbers(definition), withSortedKeys))
      .digest('base64url'));
  for (const tool of tools) pin(`tool:${tool.name}`, tool);
  for (const prompt of prompts) pin(`prompt:${String(prompt.name)}`, prompt);
  for (const template of resource_templates) pin(`template:${String(template.uriTemplate)}`, template);
  if (instructions !== undefined) pin('instructions:', instructions);
  return pins;
}

/** One session with the remote server, and what it was last seen to offer there. */
export class RemoteSession {
  /** How many calls are using it. */
  calls = 0;
  idleTimer: NodeJS.Timeout | undefined;
  #connection: RemoteConnection;
  #server: Promise<ConnectedServer> | undefined;
  #reading: { offer: Promise<Offer>; until: number } | undefined;
  #settling: NodeJS.Timeout | undefined;

  constructor(
    private readonly address: Address,
    private readonly host: ClientHost,
    private readonly options: SessionOptions,
  ) {
    this.#connection = new HttpConnection(address, host);
  }

  get hasOpened(): boolean {
    return this.#server !== undefined;
  }

  get hasSession(): boolean {
    return this.hasOpened && this.#connection.hasSession;
  }

  server(): Promise<ConnectedServer> {
    return (this.#server ??= this.#inTime(this.#open()).catch((error: unknown) => {
      this.#server = undefined;
      throw error;
    }));
  }

  /** Without its resources, which are data and no definitions. */
  offer(): Promise<Offer> {
    if (!this.#reading || Date.now() >= this.#reading.until) {
      const reading = { offer: this.#read(), until: Date.now() + FRESH_MS };
      reading.offer.catch(() => (reading.until = 0));
      this.#reading = reading;
    }
    return this.#reading.offer;
  }

  close(): Promise<void> {
    clearTimeout(this.#settling);
    return this.#connection.close();
  }

  async #open(): Promise<ConnectedServer> {
    const host = {
      ...this.host,
      notify: (method: string, params?: JsonObject) => this.#hear(method, params),
    };
    try {
      return await ConnectedServer.open(this.#connection, this.options.slug, host);
    } catch (error) {
      if (!(error instanceof NoStreamableHttp)) throw error;
      this.#connection = new SseConnection(this.address, host);
      return await ConnectedServer.open(this.#connection, this.options.slug, host);
    }
  }

  async #read(): Promise<Offer> {
    const read = await this.#inTime((await this.server()).manifest([]));
    const offer: Offer = { ...SDK_ABILITIES, ...read, pins: pinsOf(read) };
    this.options.onOffer(offer);
    return offer;
  }

  #hear(method: string, params: JsonObject | undefined): void {
    if (!/^notifications\/(tools|prompts)\/list_changed$/.test(method))
      return this.host.notify(method, params);
    this.#reading = undefined;
    this.#settling ??= setTimeout(() => {
      this.#settling = undefined;
      this.offer().catch(() => {});
    }, SETTLE_MS);
  }

  #inTime<T>(work: Promise<T>): Promise<T> {
    const { timeoutMs } = this.options;
    const late = Promise.withResolvers<never>();
    const message = `The remote server at ${this.address.url.host} did not say what it offers within ${timeoutMs} ms.`;
    const timer = setTimeout(() => late.reject(new RemoteFailure(message)), timeoutMs);
    return Promise.race([work, late.promise]).finally(() => clearTimeout(timer));
  }
}
