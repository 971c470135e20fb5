import { BerthError, type Settings } from '@berth/contracts';
import { PrismaClient } from '@berth/db';
import { Inject, Injectable } from '@nestjs/common';
import { RateLimiterPrisma, RateLimiterRes } from 'rate-limiter-flexible';
import { SETTINGS } from '../../core/dependencies.ts';
import { digestOf } from '../../core/digest.ts';
import { networkOf } from '../../core/origins.ts';

/** An office shares an address, and a stranger should not find it easy to lock someone out. */
const SHARED_FACTOR = 10;

/** Slows down guessing, on all nodes together. The counts are in the database, so a restart keeps them. */
@Injectable()
export class SignInThrottle {
  readonly #own: RateLimiterPrisma;
  readonly #shared: RateLimiterPrisma;
  readonly #signIns: RateLimiterPrisma;

  constructor(
    @Inject(SETTINGS) { limits }: Settings,
    private readonly prisma: PrismaClient,
  ) {
    const limiter = (keyPrefix: string, points: number) =>
      new RateLimiterPrisma({
        storeClient: prisma,
        tableName: 'throttle',
        keyPrefix,
        points,
        duration: Math.ceil(limits.sign_in_window_ms / 1000),
        clearExpiredByTimeout: false,
      });
    this.#own = limiter('own', limits.sign_in_failures);
    this.#shared = limiter('shared', limits.sign_in_failures * SHARED_FACTOR);
    this.#signIns = limiter('crowd', limits.sign_in_failures * SHARED_FACTOR ** 2);
  }

  /** Counted before `check` runs, so that guesses which race are counted too. A right one is given back. */
  async guess(address: string, account: string, check: () => Promise<boolean>): Promise<boolean> {
    const network = networkOf(address);
    const anywhere = digestOf(account);
    const own = `${anywhere} ${digestOf(network)}`;
    await this.#consume(this.#shared, network);
    await this.#consume(this.#own, own);
    await this.#consume(this.#shared, anywhere);
    if (!(await check())) return false;
    await Promise.all([this.#own.delete(own), this.#shared.reward(network), this.#shared.reward(anywhere)]);
    return true;
  }

  /** Lifts an account's locks, at every address: the guesses were at a password that it no longer has. */
  async forget(account: string): Promise<void> {
    const anywhere = digestOf(account);
    await this.#shared.delete(anywhere);
    await this.prisma
      .$executeRaw`DELETE FROM throttles WHERE starts_with(key, ${this.#own.getKey(`${anywhere} `)})`;
  }

  /** Limits actions that need no login, and that write a row or send a request. */
  count(address: string, purpose: string): Promise<void> {
    return this.#consume(this.#shared, `${purpose} ${networkOf(address)}`);
  }

  /** The same with a higher limit, for sign-ins: a whole office may share one address. */
  countSignIn(address: string, purpose: string): Promise<void> {
    return this.#consume(this.#signIns, `${purpose} ${networkOf(address)}`);
  }

  async #consume(limiter: RateLimiterPrisma, key: string): Promise<void> {
    await limiter.consume(key).catch((error: unknown) => {
      if (!(error instanceof RateLimiterRes)) throw error;
      const retryAfterSeconds = Math.max(1, Math.ceil(error.msBeforeNext / 1000));
      throw new BerthError(
        'rate_limited',
        `There have been more than ${limiter.points} attempts (sign_in_failures). Try again in ${Math.ceil(retryAfterSeconds / 60)} min.`,
        { retryAfterSeconds },
      );
    });
  }
}
