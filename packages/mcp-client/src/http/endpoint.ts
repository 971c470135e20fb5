import { type Connection, parseMessage } from '../protocol/connection.ts';
import { NoReply } from '../protocol/failures.ts';
import { CookieJar } from './cookie-jar.ts';

export interface SessionConnection extends Connection {
  readonly hasSession: boolean;
  close(): Promise<void>;
}

export interface Init {
  method: string;
  headers: Record<string, string>;
  body?: string;
  signal?: AbortSignal;
}

const MOST_REDIRECTS = 5;
const QUOTED_CHARACTERS = 300;

/** A server behind a proxy that ends TLS often names itself with `http:`. Credentials never go there. */
function redirectTarget({ status, headers }: Response, from: URL): URL | undefined {
  const location = status >= 300 && status < 400 && headers.get('location');
  const target = location ? URL.parse(location, from.href) : null;
  if (target?.host === from.host && from.protocol === 'https:') target.protocol = from.protocol;
  return target ?? undefined;
}

const isWithinOrigin = (from: URL, to: URL) =>
  to.origin === from.origin || (to.protocol === 'https:' && to.host === from.host && from.port === '');

/** The header holds seconds, or a date. */
function secondsToWait({ headers }: Response): number | undefined {
  const given = headers.get('retry-after') ?? '';
  const seconds = /^[\d.]+$/.test(given) ? Number(given) : (Date.parse(given) - Date.now()) / 1000;
  return Number.isFinite(seconds) ? Math.max(0, Math.ceil(seconds)) : undefined;
}

/** Where the requests of one session go. It keeps that session's cookies, and follows redirects within the origin. */
export abstract class Endpoint {
  /** How an error names the server, at the start of a sentence. */
  abstract readonly subject: string;
  protected abstract readonly url: URL;
  /** What to do about a refusal of credentials, and about a URL that is not MCP's. */
  protected readonly advice = { credentials: '', address: '' };
  readonly #cookies = new CookieJar();
  readonly #targets = new WeakMap<Response, URL>();

  protected abstract send(url: URL, init: Init): Promise<Response>;

  /** Takes credentials out of text that came from the server. */
  protected scrub(text: string): string {
    return text;
  }

  /** `place` is where an HTTP+SSE server has asked for its messages. */
  async fetch(init: Init, place = ''): Promise<Response> {
    let url = new URL(place, this.url);
    if (!isWithinOrigin(this.url, url))
      throw new NoReply(
        `${this.subject} wants its messages sent to another origin, ${url.origin}, which is not allowed.`,
      );
    for (let redirects = 0; ; redirects++) {
      const headers = { ...init.headers, ...this.#cookies.headerFor(url) };
      const response = await this.send(url, { ...init, headers });
      this.#cookies.keep(response);
      const target = redirectTarget(response, url);
      if (!target) return response;
      this.#targets.set(response, target);
      // A 302 or 303 may mean that the request has been carried out.
      const isMoved = init.method === 'GET' || [301, 307, 308].includes(response.status);
      if (!isMoved || !isWithinOrigin(url, target) || redirects === MOST_REDIRECTS) return response;
      await response.body?.cancel();
      url = target;
    }
  }

  /** The error for a response that holds no MCP reply. */
  refusal(response: Response, method: string, body = ''): NoReply {
    const { status, headers } = response;
    const retry_after = secondsToWait(response);
    const isPage = /html/i.test(headers.get('content-type') ?? '') && /^\s*</.test(body);
    const said = isPage ? /<(?:title|pre)>(?!Error<)([^<]*)/i.exec(body)?.[1] : body;
    const quoted = this.scrub(parseMessage(body)?.error?.message ?? said ?? '').slice(0, QUOTED_CHARACTERS);
    const sentences = [
      `${this.subject} ${this.#causeOf(response, method, isPage, retry_after)}`.trim(),
      quoted.trim() && `It said: ${quoted.replace(/\s+/g, ' ').trim()}`,
    ];
    return new NoReply(sentences.join(' ').trim(), status, {
      status,
      ...(retry_after !== undefined && { retry_after }),
    });
  }

  #causeOf(response: Response, method: string, isPage: boolean, wait: number | undefined): string {
    const { status, ok } = response;
    const target = this.#targets.get(response);
    const again = `Try again ${wait === undefined ? 'later' : `in ${wait} seconds`}.`;
    if (target)
      return `redirects to ${this.scrub(target.origin + target.pathname)} (HTTP ${status}). Only a few redirects of a moved endpoint are followed, and none to another origin. ${this.advice.address}`;
    if (status === 401 || status === 403)
      return `refused the credentials (HTTP ${status}). ${this.advice.credentials}`;
    if (status === 429) return `is limiting requests (HTTP 429). ${again}`;
    if (status >= 500) return `failed with HTTP ${status}. ${again}`;
    if (ok && isPage) return `answered with an HTML page. ${this.advice.address}`;
    const advice = method === 'initialize' ? this.advice.address : '';
    return `answered ${method} with HTTP ${status} and no MCP reply. ${advice}`;
  }

  endedEarly(method: string, cause?: unknown): NoReply {
    const why = cause instanceof NoReply ? ` It could not be resumed: ${cause.message}` : '';
    return new NoReply(
      `${this.subject} ended its stream before it had answered ${method}, which may have partly run.${why}`,
    );
  }
}
