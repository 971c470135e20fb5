import type { Remote } from '@berth/contracts';
import type { Connection } from '../protocol/connection.ts';
import type { ClientHost } from '../protocol/host.ts';
import { causeOf, RemoteFailure } from './failures.ts';

export interface RemoteConnection extends Connection {
  /** Whether the remote server may remember things from one request to the next. */
  readonly hasSession: boolean;
  close(): Promise<void>;
}

export type Init = Pick<RequestInit, 'method' | 'signal'> & {
  headers: Record<string, string>;
  body?: string;
};

/** Where a connection's requests go. */
export interface Endpoint {
  /** `place` is where an HTTP+SSE server has asked for its messages. */
  fetch(init: Init, place?: string): Promise<Response>;
  /** The error for a response that holds no MCP reply. */
  refusal(response: Response, method: string, body?: string): Error;
}

/** Where a remote server is, and its credentials. It keeps no cookie, and follows no redirect, which could take a key elsewhere. */
export class Address implements Endpoint {
  readonly url: URL;
  readonly #headers: Record<string, string>;
  readonly #query: [string, string][];

  constructor({ url, headers = {}, query = {} }: Remote, { env }: ClientHost) {
    const filled = (from: typeof headers) =>
      Object.entries(from).map(([name, { secret, scheme }]): [string, string] => {
        if (Object.hasOwn(env, secret)) return [name, `${scheme ?? ''} ${env[secret]}`.trim()];
        throw new RemoteFailure(
          `The remote server needs the secret ${secret}, which is not set, or is withheld from what an agent deployed. A person can set it: berth secrets set ${secret}`,
        );
      });
    this.url = new URL(url);
    this.#headers = Object.fromEntries(filled(headers));
    this.#query = filled(query);
  }

  refusal(response: Response, method: string): RemoteFailure {
    return new RemoteFailure(`The remote server at ${this.url.host} ${causeOf(response, method)}`);
  }

  /** `place` is relative to the URL. */
  async fetch(init: Init, place = ''): Promise<Response> {
    const url = new URL(place, this.url);
    if (url.origin !== this.url.origin)
      throw new RemoteFailure(
        `The remote server at ${this.url.host} wants its messages sent to another origin, which is not allowed.`,
      );
    for (const [name, value] of this.#query) url.searchParams.set(name, value);
    try {
      return await fetch(url, {
        ...init,
        headers: { ...this.#headers, ...init.headers },
        redirect: 'manual',
      });
    } catch (error) {
      const { message, cause } = error as Error;
      throw new RemoteFailure(
        `The remote server at ${url.host} cannot be reached: ${cause instanceof Error ? cause.message : message}`,
      );
    }
  }
}
