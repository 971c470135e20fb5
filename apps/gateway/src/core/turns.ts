import { Injectable } from '@nestjs/common';

/** How long after a tenant's request the others still make way for it. */
const CONTENDED_MS = 2000;
const A_TURN = 2;

interface Line {
  taken: number;
  waiting: (() => void)[];
}

/**
 * A request needs several turns of the event loop, and one tenant's burst makes each of them long. So while
 * tenants share the gateway, each begins only a few requests in a turn. One that is alone is not held back.
 */
@Injectable()
export class Turns {
  /** Of the tenants that have had a request in this turn. */
  readonly #lines = new Map<string, Line>();
  #lastTenant: string | undefined;
  #contendedUntil = 0;

  /** Undefined if the request may begin at once. A tenant's requests begin in order. */
  take(tenantId: string): Promise<void> | undefined {
    const now = performance.now();
    if (tenantId !== (this.#lastTenant ?? tenantId)) this.#contendedUntil = now + CONTENDED_MS;
    this.#lastTenant = tenantId;
    let line = this.#lines.get(tenantId);
    if (!line) {
      if (now >= this.#contendedUntil) return undefined;
      if (this.#lines.size === 0) setImmediate(this.#next);
      this.#lines.set(tenantId, (line = { taken: 0, waiting: [] }));
    }
    if (line.taken++ < A_TURN) return undefined;
    const { waiting } = line;
    return new Promise((resolve) => waiting.push(resolve));
  }

  readonly #next = (): void => {
    for (const [tenantId, line] of this.#lines) {
      for (const begin of line.waiting.splice(0, A_TURN)) begin();
      if (line.waiting.length === 0) this.#lines.delete(tenantId);
    }
    if (this.#lines.size > 0) setImmediate(this.#next);
  };
}
