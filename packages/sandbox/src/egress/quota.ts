const MINUTE_MS = 60_000;

/** Counts outbound requests per call. Requests outside any call share one call's limit per minute. */
export class OutboundQuota {
  #unowned = { outboundRequests: 0, until: 0 };

  constructor(private readonly perCall: number) {}

  /** Returns why the request is refused, if it is. */
  spend(call: { outboundRequests: number } | undefined): string | undefined {
    const now = performance.now();
    if (now >= this.#unowned.until) this.#unowned = { outboundRequests: 0, until: now + MINUTE_MS };
    if (++(call ?? this.#unowned).outboundRequests <= this.perCall) return undefined;
    return `the limit of ${this.perCall} outbound requests ${call ? 'per call' : 'a minute outside calls'} (outbound_requests) is used up.`;
  }
}
