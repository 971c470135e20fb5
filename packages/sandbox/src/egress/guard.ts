import type { LookupAddress } from 'node:dns';
import { lookup } from 'node:dns/promises';
import { isIP, type LookupFunction } from 'node:net';
import ipaddr from 'ipaddr.js';
import { isReachable, type Range } from './addresses.ts';
import type { Proxies } from '@berth/contracts';
import { unbracketed, proxyFor } from './company-proxy.ts';

export class EgressRefusal extends Error {
  override name = 'EgressRefusal';
}

/** Options for `net.connect` and `http.request` that reach only addresses which have been checked. */
export interface CheckedHost {
  host: string;
  lookup: LookupFunction;
}

/** A destination that may be reached: by its checked addresses, or through the company's proxy. */
export type Destination = { direct: CheckedHost } | { proxy: URL };

/** Names that only a private network can have. */
const PRIVATE_NAME =
  /^[^.]*\.?$|\.(localhost|local|localdomain|internal|intranet|lan|home|corp|private|arpa|svc)\.?$/;

const refusalOf = (hostname: string) =>
  // The address is not revealed, because a tenant could use it to map the operator's network.
  new EgressRefusal(
    `egress to ${hostname} is refused, because it is not a public address. The operator can allow it with BERTH_EGRESS_ALLOW, or for this project alone.`,
  );

type Resolver = (host: string) => Promise<LookupAddress[]>;

/** Checks a destination after DNS resolution and pins the addresses, which prevents DNS rebinding. */
export class EgressGuard {
  readonly #ranges: Range[];
  readonly #hosts: Set<string>;

  /** `granted` holds the non-public ranges and host names that may be reached. */
  constructor(
    granted: string[],
    private readonly proxies: Proxies,
    private readonly resolve: Resolver = (host) => lookup(host, { all: true }),
  ) {
    this.#ranges = granted.filter((entry) => entry.includes('/')).map((entry) => ipaddr.parseCIDR(entry));
    this.#hosts = new Set(granted.filter((entry) => !entry.includes('/')));
  }

  /** The non-public ranges that may be reached by their addresses. */
  get grantedRanges(): string[] {
    const addresses = [...this.#hosts]
      .map((host) => (host === 'localhost' ? '127.0.0.1' : host))
      .filter(isIP);
    return [
      ...this.#ranges.map(([address, bits]) => `${address.toString()}/${bits}`),
      ...addresses.map((address) => `${address}/${isIP(address) === 4 ? 32 : 128}`),
    ];
  }

  /**
   * A company proxy picks its own address, so every address of the name must be allowed. If the name does not
   * resolve here, only the name is checked.
   */
  async route(url: URL): Promise<Destination> {
    const host = unbracketed(url.hostname);
    if (!proxyFor(this.proxies, url, [])) return { direct: await this.check(url.hostname) };
    const found = isIP(host) ? [{ address: host }] : await this.resolve(host).catch(() => []);
    const addresses = found.map(({ address }) => address);
    const proxy = proxyFor(this.proxies, url, addresses);
    if (!proxy) return { direct: await this.check(url.hostname) };
    const isPublic =
      found.length > 0
        ? addresses.every((address) => isReachable(address, this.#ranges))
        : !PRIVATE_NAME.test(host);
    if (isPublic || this.#hosts.has(host.replace(/\.$/, ''))) return { proxy };
    throw refusalOf(url.hostname);
  }

  /** `hostname` is a URL's: lower-case, with IPv4 in its usual form and IPv6 in brackets. */
  async check(hostname: string): Promise<CheckedHost> {
    const host = unbracketed(hostname);
    const family = isIP(host);
    const found = family ? [{ address: host, family }] : await this.resolve(host);
    const granted = this.#hosts.has(host.replace(/\.$/, ''));
    const addresses = found.filter(({ address }) => granted || isReachable(address, this.#ranges));
    const [first] = addresses;
    if (!first) throw refusalOf(hostname);
    return {
      host,
      lookup: (_host, { all }, done) =>
        setImmediate(() => (all ? done(null, addresses) : done(null, first.address, first.family))),
    };
  }
}
