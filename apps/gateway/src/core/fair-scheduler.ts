import { Injectable } from '@nestjs/common';

/** A tenant counts as active for this long after its last request. */
const CONTENDED_MS = 2000;
const REQUESTS_PER_TURN = 2;

interface TenantQueue {
  taken: number;
  waiting: (() => void)[];
}

/**
 * A request takes several turns of the event loop, and one tenant's burst makes every turn long. So while
 * several tenants are active, each starts only a few requests per turn. A lone tenant is not limited.
 */
@Injectable()
export class FairScheduler {
  /** Only for the tenants that have had a request in this turn. */
  readonly #queues = new Map<string, TenantQueue>();
  #lastTenant: string | undefined;
  #contendedUntil = 0;

  /** Undefined if the request may begin at once. A tenant's requests begin in order. */
  take(tenantId: string): Promise<void> | undefined {
    const now = performance.now();
    if (tenantId !== (this.#lastTenant ?? tenantId)) this.#contendedUntil = now + CONTENDED_MS;
    this.#lastTenant = tenantId;
    let queue = this.#queues.get(tenantId);
    if (!queue) {
      if (now >= this.#contendedUntil) return undefined;
      if (this.#queues.size === 0) setImmediate(this.#next);
      this.#queues.set(tenantId, (queue = { taken: 0, waiting: [] }));
    }
    if (queue.taken++ < REQUESTS_PER_TURN) return undefined;
    const { waiting } = queue;
    return new Promise((resolve) => waiting.push(resolve));
  }

  readonly #next = (): void => {
    for (const [tenantId, queue] of this.#queues) {
      for (const begin of queue.waiting.splice(0, REQUESTS_PER_TURN)) begin();
      if (queue.waiting.length === 0) this.#queues.delete(tenantId);
    }
    if (this.#queues.size > 0) setImmediate(this.#next);
  };
}
