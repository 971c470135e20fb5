import { createHmac } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import type { Settings } from '@berth/contracts';
import { Inject } from '@nestjs/common';
import { KEYS, SETTINGS } from './dependencies.ts';
import csrfTokens from '@fastify/csrf';
import { Injectable } from '@nestjs/common';
import { parseCookie, stringifySetCookie } from 'cookie';
import type { FastifyReply } from 'fastify';
import type { Keys } from './dependencies.ts';
import { publicPathOf } from './public-path.ts';

/** `login` says who is signed in. `provider` ties a provider's answer to the browser that asked. */
type Cookie = 'login' | 'provider';

@Injectable()
export class Cookies {
  readonly #csrf = csrfTokens();
  readonly #secure: boolean;
  readonly #path: string;
  readonly #suffix: string;

  constructor(
    @Inject(SETTINGS) { publicUrl }: Settings,
    @Inject(KEYS) private readonly keys: Keys,
  ) {
    const { protocol, port } = new URL(publicUrl);
    this.#secure = protocol === 'https:';
    const path = publicPathOf({ publicUrl });
    // A `__Host-` cookie must have the path `/`. A path would not isolate pages of one origin anyway.
    this.#path = (!this.#secure && path) || '/';
    this.#suffix = port + path.replaceAll(/[^\w-]/g, '_');
  }

  read({ headers }: IncomingMessage, cookie: Cookie): string | undefined {
    return parseCookie(headers.cookie ?? '')[this.#nameOf(cookie)] || undefined;
  }

  /** Lax, because people arrive by redirect from a provider or an MCP client. */
  set(reply: FastifyReply, cookie: Cookie, value: string, lifetimeMs: number): void {
    const attributes = { httpOnly: true, sameSite: 'lax', secure: this.#secure, path: this.#path } as const;
    const maxAge = Math.ceil(lifetimeMs / 1000);
    void reply.header(
      'set-cookie',
      stringifySetCookie({ name: this.#nameOf(cookie), value, maxAge, ...attributes }),
    );
  }

  clear(reply: FastifyReply, cookie: Cookie): void {
    this.set(reply, cookie, '', 0);
  }

  csrfTokenFor(loginId: string): string {
    return this.#csrf.create(this.#csrfSecret(loginId));
  }

  isCsrfTokenFor(loginId: string, token: unknown): boolean {
    return typeof token === 'string' && this.#csrf.verify(this.#csrfSecret(loginId), token);
  }

  #csrfSecret(loginId: string): string {
    return createHmac('sha256', this.keys.signingKey).update(`csrf ${loginId}`).digest('base64url');
  }

  /** `__Host-` keeps subdomains from setting it. Installations on one host share cookies, so the name holds the port and path. */
  #nameOf(cookie: Cookie): string {
    return `${this.#secure ? '__Host-' : ''}berth-${cookie}${this.#suffix}`;
  }
}
