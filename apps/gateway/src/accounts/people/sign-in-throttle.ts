import { BerthError, type Settings } from '@berth/contracts';
import { PrismaClient } from '@berth/db';
import { Inject, Injectable } from '@nestjs/common';
import { RateLimiterPrisma, RateLimiterRes } from 'rate-limiter-flexible';
import { SETTINGS } from '../../core/dependencies.ts';
import { digestOf } from '../../core/digest.ts';
import { networkOf } from '../../core/origins.ts';

/** Shared limits are higher: an office shares one IP address, and locking someone out should be hard. */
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

  /** Counts the attempt before `check` runs, so that concurrent guesses all count. A correct password is then uncounted. */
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

  /** Clears an account's counters for every IP address, after its password has been reset. */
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

  /** Like `count` with a higher limit, because a whole office may sign in from one address. */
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
