import type { WorkerAddress, WorkerLink } from '@berth/contracts';
import { LRUCache } from 'lru-cache';
import { RemoteWorker } from '../link/remote-worker.ts';
import { repeat, type Repeating } from '../repeat.ts';
import type { WorkerRegistry } from './registry.ts';
import { rendezvous } from './rendezvous.ts';

const REFRESH_MS = 1000;

export type ClusterWorker = WorkerLink & { readonly address: WorkerAddress };

export interface DirectoryOptions {
  registry: Pick<WorkerRegistry, 'list' | 'onJoin'>;
  key: Buffer;
  own?: ClusterWorker | undefined;
  log: Record<'info' | 'warn', (fields: object, message: string) => void>;
}

interface Peer {
  link: RemoteWorker;
  /** A new peer gets calls while it connects, so that all nodes route alike. A failed peer must connect first. */
  hasFailed: boolean;
}

/**
 * The workers that this node can use. The registry only says where to dial: a worker counts for as long as
 * its link answers, so nothing changes while Redis is empty or away.
 */
export class WorkerDirectory {
  readonly own: ClusterWorker | undefined;
  readonly #peers = new Map<string, Peer>();
  readonly #rankings = new LRUCache<string, ClusterWorker[]>({ max: 10_000 });
  readonly #listeners: (() => void)[] = [];
  #members: ClusterWorker[] = [];
  #refreshing: Promise<void> | undefined;
  #polling: Repeating | undefined;
  #isOwnDraining = false;
  #isClosed = false;

  private constructor(private readonly options: DirectoryOptions) {
    this.own = options.own;
    this.#recount();
  }

  static async open(options: DirectoryOptions): Promise<WorkerDirectory> {
    const directory = new WorkerDirectory(options);
    await options.registry.onJoin(() => void directory.#read());
    directory.#polling = repeat(
      REFRESH_MS,
      () => directory.refresh(),
      (err) => options.log.warn({ err }, 'could not look for workers'),
    );
    await directory.refresh();
    return directory;
  }

  get size(): number {
    return this.#members.length;
  }

  /** Includes draining workers. */
  get all(): ClusterWorker[] {
    const linked = Array.from(this.#peers.values(), ({ link }) => link).filter(
      ({ state }) => state !== 'closed',
    );
    return this.own ? [this.own, ...linked] : linked;
  }

  homeOf(key: string): ClusterWorker | undefined {
    return this.rankingOf(key)[0];
  }

  /** The first is the key's home: the worker that normally serves it. */
  rankingOf(key: string): ClusterWorker[] {
    if (this.#members.length <= 1) return this.#members;
    let ranking = this.#rankings.get(key);
    if (!ranking) this.#rankings.set(key, (ranking = rendezvous(key, this.#members)));
    return ranking;
  }

  /** Also finds a draining worker. */
  find(id: string): ClusterWorker | undefined {
    if (id === this.own?.address.id) return this.own;
    const link = this.#peers.get(id)?.link;
    return link?.state === 'closed' ? undefined : link;
  }

  /** Calls back when homes may have moved. */
  onChange(listener: () => void): void {
    this.#listeners.push(listener);
  }

  refresh(): Promise<void> {
    return (this.#refreshing ??= this.#read().finally(() => (this.#refreshing = undefined)));
  }

  /** From now on the node's own worker is used only if there is no other. */
  drainOwn(): void {
    this.#isOwnDraining = true;
    this.#recount();
  }

  /** Interrupts the calls that this node has on other workers. */
  async close(): Promise<void> {
    this.#isClosed = true;
    for (const { link } of this.#peers.values()) link.close();
    await this.#polling?.stop();
  }

  async #read(): Promise<void> {
    const known = () => [...this.#peers.values()].map(({ link }) => link.address);
    const listed = await this.options.registry.list().catch(known);
    if (this.#isClosed) return;
    for (const address of listed) if (!this.find(address.id)) this.#dial(address);
    for (const [id, { link }] of this.#peers) if (link.state === 'closed') this.#peers.delete(id);
    this.#recount();
  }

  #dial(address: WorkerAddress): void {
    const { key, log } = this.options;
    const fields = { worker: address.id, url: address.url };
    const link = new RemoteWorker(address, key, () => {
      if (link.state === 'open') {
        peer.hasFailed = false;
        log.info(fields, 'linked to a worker');
      } else if (link.state === 'closed' && !peer.hasFailed && !this.#isClosed) {
        peer.hasFailed = true;
        if (link.failure) log.warn({ ...fields, cause: link.failure }, 'cannot link to a worker');
        else log.info(fields, 'the link to a worker has closed');
      }
      this.#recount();
    });
    const peer: Peer = { link, hasFailed: this.#peers.has(address.id) };
    this.#peers.set(address.id, peer);
  }

  #recount(): void {
    const members: ClusterWorker[] = [...this.#peers.values()]
      .filter(({ link: { state }, hasFailed }) => state === 'open' || (state === 'dialling' && !hasFailed))
      .map(({ link }) => link);
    if (this.own && (!this.#isOwnDraining || members.length === 0)) members.push(this.own);
    if (members.length === this.size && members.every((one, index) => one === this.#members[index])) return;
    this.#members = members;
    this.#rankings.clear();
    for (const listener of this.#listeners) listener();
  }
}
