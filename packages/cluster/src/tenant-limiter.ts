import { type Limits, overloaded, overShare, shareOf } from '@berth/contracts';

/**
 * Limits a node's resource, in total and for each tenant. It refuses at once, because a queue would grow until every
 * caller timed out.
 */
export class TenantLimiter {
  readonly #held = new Map<string, number>();
  readonly #share: number;
  readonly #total: number;
  #used = 0;

  /** `what` completes "room for 10 …". */
  constructor(
    limits: Limits,
    private readonly limit: keyof Limits,
    private readonly what: string,
  ) {
    this.#total = limits[limit];
    this.#share = shareOf(this.#total, limits);
  }

  get used(): number {
    return this.#used;
  }

  /** Throws `overloaded`. The last amount may exceed the limit, so that even a very large amount can be granted. */
  take(tenantId: string, amount = 1): void {
    const held = this.#held.get(tenantId) ?? 0;
    if (held >= this.#share) throw overShare(`${this.#share} ${this.what}`);
    if (this.#used >= this.#total)
      throw overloaded(`The room for ${this.#total} ${this.what} is in use (${this.limit}).`);
    this.#held.set(tenantId, held + amount);
    this.#used += amount;
  }

  giveBack(tenantId: string, amount = 1): void {
    const held = (this.#held.get(tenantId) ?? 0) - amount;
    if (held > 0) this.#held.set(tenantId, held);
    else this.#held.delete(tenantId);
    this.#used -= amount;
  }
}
