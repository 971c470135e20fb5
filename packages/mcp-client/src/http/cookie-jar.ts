import { parseSetCookie } from 'cookie';

const MOST_COOKIES = 50;

/** The cookies of one origin, such as those by which a load balancer keeps a session on one replica. */
export class CookieJar {
  readonly #cookies = new Map<string, { pair: string; path: string; expiresAt: number }>();

  keep({ headers }: Response): void {
    for (const line of headers.getSetCookie()) {
      const { name, value = '', path = '/', maxAge, expires } = parseSetCookie(line, { decode: String });
      const expiresAt = maxAge === undefined ? (expires?.getTime() ?? Infinity) : Date.now() + maxAge * 1000;
      const key = `${name};${path}`;
      this.#cookies.delete(key);
      if (name && expiresAt > Date.now())
        this.#cookies.set(key, { pair: `${name}=${value}`, path, expiresAt });
      const [oldest = ''] = this.#cookies.keys();
      if (this.#cookies.size > MOST_COOKIES) this.#cookies.delete(oldest);
    }
  }

  headerFor({ pathname }: URL): { cookie?: string } {
    const pairs = [...this.#cookies.values()]
      .filter(
        ({ path, expiresAt }) =>
          expiresAt > Date.now() && `${pathname}/`.startsWith(path.replace(/\/?$/, '/')),
      )
      .map(({ pair }) => pair);
    return pairs.length > 0 ? { cookie: pairs.join('; ') } : {};
  }
}
