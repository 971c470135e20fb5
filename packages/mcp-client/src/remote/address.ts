import type { Remote } from '@berth/contracts';
import { connectionVariable } from '@berth/contracts/wire-names';
import { Scrubber } from '@berth/scrubber';
import { Endpoint, type Init } from '../http/endpoint.ts';
import { NoReply } from '../protocol/failures.ts';
import type { ClientHost } from '../protocol/host.ts';
import { Unreachable } from './health.ts';

/** A part of a URL's path that is this long may be a key. */
const KEY_IN_PATH = /[^/]{16,}/g;

/** Where a remote server is, and its credentials. */
export class Address extends Endpoint {
  readonly subject: string;
  protected readonly url: URL;
  protected override readonly advice = {
    credentials:
      'Name a secret for them in `remote` (--bearer or --header), and check its value, and that a sealed one is sealed to this host and header.',
    address: 'The URL must be its MCP endpoint, which often ends in /mcp or /sse.',
  };
  readonly #headers: Record<string, string>;
  readonly #query: [string, string][];
  readonly #secrets: string[] = [];

  constructor({ url, headers = {}, query = {} }: Remote, { env }: ClientHost) {
    super();
    const filled = (from: typeof headers) =>
      Object.entries(from).map(([name, source]): [string, string] => {
        const secret = 'secret' in source ? source.secret : connectionVariable(source.connection);
        if (!Object.hasOwn(env, secret))
          throw new NoReply(
            `The remote server needs the secret ${secret}, which is not set, or is withheld from what an agent deployed. A person can set it: berth secrets set ${secret}`,
          );
        this.#secrets.push(String(env[secret]));
        return [name, `${source.scheme ?? ''} ${env[secret]}`.trim()];
      });
    this.url = new URL(url);
    this.subject = `The remote server at ${this.url.host}`;
    this.#headers = Object.fromEntries(filled(headers).map(([name, value]) => [name.toLowerCase(), value]));
    this.#query = filled(query);
  }

  protected override scrub(text: string): string {
    const { pathname, searchParams } = this.url;
    const inUrl = [pathname, ...searchParams.values()].join('/').match(KEY_IN_PATH) ?? [];
    return new Scrubber([...this.#secrets, ...inUrl]).text(text);
  }

  protected async send(place: URL, init: Init): Promise<Response> {
    const url = new URL(place);
    for (const [name, value] of this.#query) url.searchParams.set(name, value);
    const headers = { ...this.#headers, ...init.headers };
    if (this.#headers.cookie && init.headers.cookie) headers.cookie += `; ${this.#headers.cookie}`;
    try {
      return await fetch(url, { ...init, headers, redirect: 'manual' });
    } catch (error) {
      const { message, cause } = error as Error;
      const why = this.scrub(cause instanceof Error ? cause.message : message);
      throw new Unreachable(`${this.subject} cannot be reached: ${why}`);
    }
  }
}
