import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { repeat, type Repeating } from '@berth/cluster';
import { BerthError, type Caller, type DeletedVolume, identityOf, VOLUME_WANTED } from '@berth/contracts';
import { freeStorageOf, VolumeLeases, type VolumeOwner, volumePath } from '@berth/db';
import type { Jails, Sandbox, SandboxPool, Volume } from '@berth/sandbox';
import { oneAtATime } from '@berth/telemetry';
import type { WorkerDependencies } from '../dependencies.ts';
import type { RunnableVersion } from '../versions/versions.ts';
import { SLACK_BYTES, volumeLimit } from './volume-limit.ts';

const [LEASE_MS, RENEW_MS] = [10_000, 2000];
/** Processes are frozen this long before another worker may take their volumes. */
const MARGIN_MS = 1000;
const RETRY_MS = 200;
const BECAUSE_DELETED = 'its files were reset or deleted';

/** A volume that this worker may write to. */
export interface ClaimedVolume extends Volume {
  /** Aborts when another worker has taken it. A process that is still starting must end at once. */
  lost: AbortSignal;
  /** Releases it when the sandbox ends. */
  giveTo(sandbox: Sandbox): void;
  release(): Promise<void>;
}

interface HeldVolume {
  /** Undefined until the database has granted it. */
  lease?: {
    id: string;
    path: string;
    tenantId: string;
    bytes: number;
    savedBytes: number;
    firstBytes: number;
  };
  sandbox?: Sandbox;
  loss: AbortController;
  started: PromiseWithResolvers<void>;
  released: PromiseWithResolvers<void>;
}

const keyOf = ({ serverId, owner }: { serverId: string; owner: string }) => `${serverId} ${owner}`;

function ownerOf({ serverId, state }: RunnableVersion, caller: Caller): VolumeOwner {
  if (state === 'shared') return { serverId, owner: '', kind: 'shared', name: 'everyone' };
  const storable = (text: string) => text.toWellFormed().replaceAll('\0', '\uFFFD');
  return {
    serverId,
    owner: storable(identityOf(caller)),
    kind: caller.kind,
    name: storable(caller.email ?? caller.name),
  };
}

/** Gives each volume one writer: one process on this worker, by a map, and one worker, by a lease in the database. */
export class Volumes {
  readonly #held = new Map<string, HeldVolume>();
  readonly #leases: VolumeLeases;
  /** A single node has no other workers, so it takes over its killed predecessor's leases at once. */
  readonly #isClustered: boolean;
  #hasClaimed = false;

  /** Renews the leases, stores the volumes' sizes, and ends the processes whose volumes have gone. */
  readonly renew = oneAtATime(
    () => this.#renew(),
    (err) => this.dependencies.telemetry.log.warn({ err }, 'could not renew the leases of volumes'),
  );

  constructor(
    private readonly dependencies: WorkerDependencies,
    workerId: string,
    private readonly pool: SandboxPool,
    private readonly jails: Jails,
  ) {
    this.#isClustered = dependencies.cluster.registry !== undefined;
    this.#leases = new VolumeLeases(dependencies.database, workerId, LEASE_MS);
  }

  async watch(): Promise<Repeating> {
    await this.dependencies.cluster.bus.subscribe(VOLUME_WANTED, (wanted) =>
      this.#retire(this.#held.get(keyOf(wanted)), 'another version or worker needed its files'),
    );
    return repeat(RENEW_MS, this.renew, () => {});
  }

  /** Whether a process of this worker may be writing to the folder. */
  isHeld(path: string): boolean {
    return [...this.#held.values()].some(({ lease }) => lease?.path === path);
  }

  async released(): Promise<void> {
    await Promise.all([...this.#held.values()].map(({ released }) => released.promise));
  }

  /** Does not wait for running calls, since what they write is lost anyway. */
  async stopWriter(volume: DeletedVolume): Promise<void> {
    const held = this.#held.get(keyOf(volume));
    if (!held) return;
    await Promise.race([held.started.promise, held.released.promise]);
    if (held.lease?.id !== volume.id) return;
    this.#retire(held, BECAUSE_DELETED);
    await held.sandbox?.stop();
    await held.released.promise;
  }

  /** Waits for a process that has the volume to finish its calls, for up to `drain_ms`. */
  async claim(version: RunnableVersion, caller: Caller): Promise<ClaimedVolume> {
    const { cluster, settings } = this.dependencies;
    const owner = ownerOf(version, caller);
    const giveUpAt = performance.now() + Math.max(settings.limits.drain_ms, LEASE_MS + RENEW_MS);
    while (performance.now() < giveUpAt) {
      const local = this.#held.get(keyOf(owner));
      const volume = !local && (await this.#tryClaim(version.tenantId, owner));
      if (volume) return volume;
      // If Redis is down the holder cannot be asked, but a dead holder's lease still expires.
      await cluster.bus
        .publish(VOLUME_WANTED, { serverId: owner.serverId, owner: owner.owner })
        .catch(() => {});
      await Promise.race([sleep(RETRY_MS), ...(local ? [local.released.promise] : [])]);
    }
    throw new BerthError(
      'unavailable',
      "The server's files are in use by a call that began on another version or worker, and only one process may write to them. Try again when that call has ended, or cancel it.",
      { retryAfterSeconds: 10 },
    );
  }

  async #tryClaim(tenantId: string, owner: VolumeOwner): Promise<ClaimedVolume | undefined> {
    const { database, settings } = this.dependencies;
    const held: HeldVolume = {
      loss: new AbortController(),
      started: Promise.withResolvers(),
      released: Promise.withResolvers(),
    };
    const release = () => this.#release(keyOf(owner), held);
    this.#held.set(keyOf(owner), held);
    await using unused = new AsyncDisposableStack();
    unused.defer(release);
    const room = await freeStorageOf(database, tenantId, settings.limits);
    const askedAt = performance.now();
    const granted = await this.#leases.claim(owner, !this.#isClustered);
    if (!granted) return undefined;
    const { id, bytes } = granted;
    const path = volumePath(owner.serverId, id);
    const lease = (held.lease = { id, path, tenantId, bytes, savedBytes: bytes, firstBytes: bytes });
    const limit = volumeLimit(bytes, room, settings.limits);
    if (!this.#hasClaimed) await this.#keepAlive(askedAt);
    this.#hasClaimed = true;
    unused.move();
    return {
      folder: join(settings.filesDir, path),
      limit,
      lost: held.loss.signal,
      noteBytes: (now) => (lease.bytes = now),
      giveTo(sandbox) {
        void (held.sandbox = sandbox).ended.then(release);
        held.started.resolve();
        if (held.loss.signal.aborted) void sandbox.stop();
      },
      release,
    };
  }

  async #release(key: string, { lease, released }: HeldVolume): Promise<void> {
    // If this fails, the lease runs out by itself.
    if (lease) await this.#leases.release(lease).catch(() => {});
    this.#held.delete(key);
    released.resolve();
  }

  async #renew(): Promise<void> {
    if (!this.#hasClaimed) return;
    const askedAt = performance.now();
    const all = [...this.#held.values()].flatMap((held) => (held.lease ? [{ held, ...held.lease }] : []));
    const states = await this.#leases.renew(all);
    const grown = new Map<string, HeldVolume[]>();
    const stopping: Promise<void>[] = [];
    for (const { held, id, tenantId, bytes, savedBytes, firstBytes } of all) {
      const state = states.get(id);
      if (state === undefined) this.#retire(held, BECAUSE_DELETED);
      if (state === 'lost') held.loss.abort();
      if (state === 'lost' && held.sandbox) stopping.push(held.sandbox.stop());
      if (bytes > savedBytes && bytes > firstBytes + SLACK_BYTES)
        grown.set(tenantId, [...(grown.get(tenantId) ?? []), held]);
      if (held.lease) held.lease.savedBytes = bytes;
    }
    await Promise.all(stopping);
    await this.#keepAlive(askedAt);

    // Each process may use all of its tenant's free storage, so together they can exceed the quota.
    const { database, settings } = this.dependencies;
    for (const [tenantId, writers] of grown)
      if ((await freeStorageOf(database, tenantId, settings.limits)).room < 0)
        for (const held of writers) this.#retire(held, "the tenant's storage was full (storage_bytes)");
  }

  async #keepAlive(askedAt: number): Promise<void> {
    const leftMs = askedAt + LEASE_MS - MARGIN_MS - performance.now();
    if (this.#isClustered && leftMs > 0) await this.jails.keepAlive(leftMs);
  }

  #retire(held: HeldVolume | undefined, why: string): void {
    if (held?.sandbox) this.pool.retire((_lane, sandbox) => sandbox === held.sandbox, why);
  }
}
