import { Changes, CoherentCache } from '@berth/cluster';
import { unauthenticated } from '@berth/contracts';
import { PrismaClient } from '@berth/db';
import { Inject, Injectable } from '@nestjs/common';
import { KEYS, type Keys } from '../../core/dependencies.ts';
import { OPERATOR, type Principal } from '../../core/principal.ts';
import { hashToken, isTokenShaped } from '../../core/token-text.ts';
import { loadLogin, loadToken } from './credentials.ts';

export const invalidToken = () =>
  unauthenticated('The token is not valid here. It may be mistyped, revoked or for another server.');

export function bearerOf(authorization: string | undefined): string {
  const token = /^Bearer +(\S+)$/i.exec(authorization ?? '')?.[1];
  if (token) return token;
  throw unauthenticated('Send a token, as `Authorization: Bearer <token>`.');
}

export const hasExpired = ({ expiresAt }: Principal) =>
  expiresAt !== null && expiresAt.getTime() <= Date.now();

/** Resolves a token or a cookie to its principal. */
@Injectable()
export class Authenticator {
  readonly #operatorHash: string;
  readonly #byHash: CoherentCache<Principal>;

  constructor(prisma: PrismaClient, @Inject(KEYS) keys: Keys, changes: Changes) {
    this.#operatorHash = hashToken(keys.adminToken);
    this.#byHash = new CoherentCache<Principal>(
      changes,
      { max: 100_000, dependsOn: ({ dependsOn }) => dependsOn },
      async (hash) => (await loadToken(prisma, hash)) ?? loadLogin(prisma, hash),
    );
  }

  async byToken(token: string): Promise<Principal> {
    // Hashes are compared, so the timing reveals nothing about the token.
    const hash = hashToken(token);
    if (hash === this.#operatorHash) return OPERATOR;
    const principal = isTokenShaped(token) ? await this.#byHash.get(hash) : undefined;
    if (!principal || principal.login?.kind === 'browser') throw invalidToken();
    if (hasExpired(principal)) {
      const remedy = principal.login ? 'Run `berth login` again.' : 'Make a new one.';
      throw unauthenticated(`The token has expired. ${remedy}`);
    }
    return principal;
  }

  async byCookie(secret: string): Promise<Principal> {
    const principal = isTokenShaped(secret) ? await this.#byHash.get(hashToken(secret)) : undefined;
    if (principal?.login?.kind === 'browser' && !hasExpired(principal)) return principal;
    throw unauthenticated('You have been signed out. Sign in again.');
  }
}
