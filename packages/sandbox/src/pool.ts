import { BerthError, type Limits, overloaded, overShare, shareOf } from '@berth/contracts';
import type { Sandbox } from './sandbox.ts';

type Pooled = Pick<Sandbox, 'alive' | 'ended' | 'hasAbandonedWork' | 'stop'>;

/** Which calls may share a process. */
export interface Lane {
  key: string;
  tenantId: string;
  projectId: string;
  serverId: string;
  /** `shared` takes any number of calls, `exclusive` one at a time, and `once` only one. */
  use: 'shared' | 'exclusive' | 'once';
  /** Its module state matters to its server, so it is the last to be ended early. */
  stateful: boolean;
}

export interface Lease<S> {
  sandbox: S;
  release: () => void;
}

/** `keepWithin` makes room under the tenant's quota, which is read as a sandbox starts, or refuses. */
type Start<S> = (keepWithin: (quota: number) => Promise<void>) => Promise<S>;

interface Slot<S> {
  lane: Lane;
  starting: Promise<S>;
  sandbox?: S;
  users: number;
  idleSince: number;
  outdated: boolean;
  /** It has been given a place within its tenant's quota. */
  counted?: boolean;
}

/** The least missed first. */
const idleOf = <S>(slots: Slot<S>[]) =>
  slots
    .filter((slot) => slot.users === 0)
    .sort((a, b) => Number(a.lane.stateful) - Number(b.lane.stateful) || a.idleSince - b.idleSince);

/** A worker's sandboxes: started on demand, capped in number, and ended when idle or when room is needed. */
export class SandboxPool<S extends Pooled = Sandbox> {
  readonly #slots = new Set<Slot<S>>();
  readonly #byLane = new Map<string, Slot<S>[]>();
  readonly #reaper: NodeJS.Timeout;
  #closed = false;

  constructor(
    private readonly limits: Pick<Limits, 'sandboxes' | 'sandbox_idle_ms' | 'tenant_share_percent'>,
  ) {
    this.#reaper = setInterval(() => this.#reap(), Math.min(limits.sandbox_idle_ms / 2, 5000));
  }

  get size(): number {
    return this.#slots.size;
  }

  /** Those that have started, retired ones included. */
  get running(): { lane: Lane; sandbox: S; users: number; outdated: boolean }[] {
    return [...this.#slots].flatMap(({ lane, sandbox, users, outdated }) =>
      sandbox ? [{ lane, sandbox, users, outdated }] : [],
    );
  }

  has(lane: Lane): boolean {
    return this.#usable(lane) !== undefined;
  }

  /** Refuses with `overloaded` at once when every sandbox is busy, or every one of the tenant's share. */
  async acquire(lane: Lane, start: Start<S>): Promise<Lease<S>> {
    const slot = this.#usable(lane) ?? this.#open(lane, start);
    slot.users++;
    return { sandbox: slot.sandbox ?? (await slot.starting), release: () => this.#release(slot) };
  }

  /** The matching sandboxes take no more calls, and end when those they have are done. */
  retire(matches: (lane: Lane) => boolean): void {
    for (const slot of this.#slots) {
      if (!matches(slot.lane)) continue;
      slot.outdated = true;
      if (slot.users === 0) void this.#end(slot);
    }
  }

  async close(): Promise<void> {
    this.#closed = true;
    clearInterval(this.#reaper);
    await Promise.all([...this.#slots].map((slot) => this.#end(slot)));
  }

  #usable({ key, use }: Lane): Slot<S> | undefined {
    return this.#byLane
      .get(key)
      ?.find(
        (slot) => !slot.outdated && slot.sandbox?.alive !== false && (use === 'shared' || slot.users === 0),
      );
  }

  #open(lane: Lane, start: Start<S>): Slot<S> {
    if (this.#closed)
      throw new BerthError('unavailable', 'This worker is shutting down. Try again.', {
        retryAfterSeconds: 1,
      });
    const starting = this.#makeRoom(lane).then(() => start((quota) => this.#keepWithin(quota, slot)));
    const slot: Slot<S> = { lane, starting, users: 0, idleSince: 0, outdated: lane.use === 'once' };
    this.#slots.add(slot);
    this.#byLane.set(lane.key, [...(this.#byLane.get(lane.key) ?? []), slot]);
    const forget = () => this.#forget(slot);
    starting.then((sandbox) => (slot.sandbox = sandbox).ended).then(forget, forget);
    return slot;
  }

  /** A tenant that has its whole share makes room among its own, so that it ends no one else's. */
  #makeRoom({ tenantId }: Lane): Promise<void> {
    const { sandboxes } = this.limits;
    const share = shareOf(sandboxes, this.limits);
    const own = [...this.#slots].filter(({ lane }) => lane.tenantId === tenantId);
    const hasShare = share < sandboxes && own.length >= share;
    if (!hasShare && this.#slots.size < sandboxes) return Promise.resolve();
    const [leastMissed] = idleOf(hasShare ? own : [...this.#slots]);
    if (leastMissed) return this.#end(leastMissed);
    throw hasShare
      ? overShare(`${share} sandboxes on a worker`)
      : overloaded(`All ${sandboxes} of this worker's sandboxes are busy (sandboxes).`);
  }

  async #keepWithin(quota: number, own: Slot<S>): Promise<void> {
    const others = [...this.#slots].filter(
      (slot) => slot.counted && slot.lane.tenantId === own.lane.tenantId,
    );
    const excess = others.length + 1 - quota;
    const idle = idleOf(others).slice(0, Math.max(0, excess));
    if (idle.length < excess)
      throw overloaded(`The tenant's quota of ${quota} sandboxes is in use (sandboxes).`);
    own.counted = true;
    await Promise.all(idle.map((slot) => this.#end(slot)));
  }

  #release(slot: Slot<S>): void {
    if (slot.sandbox?.hasAbandonedWork && !slot.lane.stateful) slot.outdated = true;
    if (--slot.users > 0) return;
    slot.idleSince = performance.now();
    if (slot.outdated) void this.#end(slot);
  }

  #reap(): void {
    const cutoff = performance.now() - this.limits.sandbox_idle_ms;
    for (const slot of this.#slots) if (slot.users === 0 && slot.idleSince < cutoff) void this.#end(slot);
  }

  #end(slot: Slot<S>): Promise<void> {
    this.#forget(slot);
    return slot.starting.then(
      (sandbox) => sandbox.stop(),
      () => {},
    );
  }

  #forget(slot: Slot<S>): void {
    if (!this.#slots.delete(slot)) return;
    const others = this.#byLane.get(slot.lane.key)?.filter((other) => other !== slot) ?? [];
    if (others.length > 0) this.#byLane.set(slot.lane.key, others);
    else this.#byLane.delete(slot.lane.key);
  }
}
