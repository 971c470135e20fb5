import { resolveSrv, resolveTxt } from 'node:dns/promises';
import { once } from 'node:events';
import type { Socket } from 'node:net';
import type { Duplex } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { TLSSocket } from 'node:tls';
import { isLoopbackHost, matchesHost, portOf } from '@berth/contracts';
import type { Answer } from 'dns-packet';
import type { Authority } from './authority.ts';
import { splice } from './forward.ts';
import { tcpTarget } from './outbound.ts';
import type { EgressPolicy } from './policy.ts';
import { type EgressOptions, EgressProxy } from './proxy.ts';

/** In some protocols, such as MySQL's, the server speaks first. */
const CLIENT_FIRST_MS = 200;
const TLS_HANDSHAKE = 0x16;
const HTTP_REQUEST = /^[A-Z]{3,20} \//;
const LOOPBACK_NAMES = ['localhost', '127.0.0.1'];

/** The hosts whose requests the proxy has to read, in order to add something to them or to answer them itself. */
function readHostsOf({ seals, logins, tables }: EgressPolicy): string[] {
  const urls = [...(logins?.keys() ?? []), ...(tables ? [tables.url] : [])].map((url) => new URL(url));
  return [...seals.flatMap(({ hosts }) => hosts), ...urls.map((url) => `${url.hostname}:${portOf(url)}`)];
}

/** The first bytes, which are left to be read again. Undefined if it ends without any. */
async function peek(socket: Duplex): Promise<Buffer | undefined> {
  await Promise.race([once(socket, 'readable'), once(socket, 'close')]).catch(() => {});
  const bytes = (socket.read() as Buffer | null) ?? undefined;
  if (bytes) socket.unshift(bytes);
  return bytes;
}

/**
 * Egress for a process, which connects as if there were no proxy. Its bytes are passed on unread, unless a
 * sealed secret names the host. Then TLS is terminated here, with a certificate authority that only this
 * sandbox trusts.
 */
export class DirectEgress {
  readonly #proxy: EgressProxy;
  #policy: EgressPolicy;
  /** The names that have SRV records which this sandbox may use. */
  readonly #services = new Set<string>();

  private constructor(
    private readonly options: EgressOptions,
    readonly authority: Authority | undefined,
    /** The loopback ranges and ports that the sandbox may reach on the host. */
    readonly loopback: { ranges: string[]; ports: number[] },
  ) {
    this.#policy = options.policy;
    this.#proxy = new EgressProxy(options);
  }

  static async create(options: EgressOptions): Promise<DirectEgress> {
    const { policy, guard } = options;
    const tablesUrl = policy.tables && new URL(policy.tables.url);
    const opensTls =
      policy.seals.some(({ hosts }) => hosts.length > 0) ||
      Boolean(policy.logins?.size) ||
      tablesUrl?.protocol === 'https:';
    // The library takes a tenth of a second to load, and most sandboxes never need it.
    const authority = opensTls ? await (await import('./authority.ts')).Authority.create() : undefined;
    const own = tablesUrl && isLoopbackHost(tablesUrl.hostname) ? [portOf(tablesUrl)] : [];
    return new DirectEgress(options, authority, { ranges: guard.grantedRanges, ports: own });
  }

  /** For the connections and requests that begin from now on. */
  replacePolicy(policy: EgressPolicy): void {
    this.#policy = policy;
    this.#proxy.replaceSeals(policy.seals);
  }

  /** `given` is the name that the program looked up, or else an address. Never rejects. */
  async accept(socket: Socket, given: string, port: number): Promise<void> {
    if (!this.#proxy.track(socket)) return;
    socket.allowHalfOpen = true;
    socket.setNoDelay();
    const host = this.#nameOf(given, port);
    const target = `${host}:${port}`;
    const url = tcpTarget(target)?.url;
    if (!url || !matchesHost(readHostsOf(this.#policy), url))
      return join(socket, await this.#proxy.open(socket, target));

    const spoke = peek(socket);
    if (!(await Promise.race([spoke.then(() => true), sleep(CLIENT_FIRST_MS, false)]))) {
      const remote = await this.#proxy.open(socket, target);
      if (!remote || (await Promise.race([spoke.then(() => false), peek(remote).then(() => true)])))
        return join(socket, remote);
      remote.destroy();
    }
    if ((await spoke)?.[0] !== TLS_HANDSHAKE || !this.authority) return await this.#read(socket, url, false);
    const names = LOOPBACK_NAMES.includes(host) ? LOOPBACK_NAMES : [host];
    const secureContext = await this.authority.contextFor(names).catch(() => void socket.destroy());
    if (!secureContext || socket.destroyed) return;
    const secure = new TLSSocket(socket, { isServer: true, secureContext, ALPNProtocols: ['http/1.1'] });
    secure.on('error', () => socket.destroy());
    if (await once(secure, 'secure').catch(() => undefined)) await this.#read(secure, url, true);
  }

  /** A program tried to reach the machine's loopback, and nothing in its own sandbox listens there. */
  noteRefusal(host: string, port: number): Promise<void> {
    return this.#proxy.noteRefusal(`${this.#nameOf(host, port)}:${port}`);
  }

  /**
   * For addresses such as `mongodb+srv://`. Only reachable hosts are returned, so that a program cannot map a
   * private network.
   */
  async lookUp(name: string, type: 'SRV' | 'TXT'): Promise<Answer[]> {
    const { hosts } = this.#policy;
    const service = name.replace(/^(_[\w-]+\.)+/, '').toLowerCase();
    const url = URL.parse(`https://${service}`);
    if (
      !url ||
      (hosts &&
        !matchesHost(
          hosts.map((host) => host.replace(/:\d+$/, '')),
          url,
        ))
    )
      return [];
    if (this.options.countRequest(undefined).refusal) return [];
    if (type === 'TXT') {
      const records = this.#services.has(service) ? await resolveTxt(name).catch(() => []) : [];
      return records.map((data) => ({ type, name, data }));
    }
    const answers: Answer[] = [];
    for (const { name: target, ...rest } of await resolveSrv(name).catch(() => []))
      if (await this.options.guard.check(target).catch(() => false))
        answers.push({ type, name, data: { ...rest, target } });
    if (answers.length > 0) this.#services.add(service);
    return answers;
  }

  close(): void {
    this.#proxy.close();
  }

  async #read(socket: Duplex, { hostname, host, port }: URL, secure: boolean): Promise<void> {
    const first = await peek(socket);
    if (!first) return void socket.destroy();
    if (!HTTP_REQUEST.test(first.toString('latin1', 0, 32)))
      return join(socket, await this.#proxy.open(socket, host, secure));
    const origin = (header: string | undefined) => {
      const named = header?.replace(/:\d+$/, '') ?? '';
      const isLoopback = LOOPBACK_NAMES.includes(hostname) && LOOPBACK_NAMES.includes(named);
      return `${secure ? 'https' : 'http'}://${isLoopback ? named : hostname}:${port}`;
    };
    this.#proxy.serve({ socket, origin });
  }

  /** A program finds `localhost` without asking DNS, so only the policy can show that this name was meant. */
  #nameOf(host: string, port: number): string {
    if (host !== '127.0.0.1') return host;
    const { hosts = [], allow } = this.#policy;
    const patterns = [...readHostsOf(this.#policy), ...hosts, ...allow];
    return LOOPBACK_NAMES.findLast((name) => matchesHost(patterns, new URL(`tcp://${name}:${port}`))) ?? host;
  }
}

function join(socket: Duplex, remote: Socket | undefined): void {
  if (remote && !socket.destroyed) return splice(socket, remote);
  socket.destroy();
  remote?.destroy();
}
