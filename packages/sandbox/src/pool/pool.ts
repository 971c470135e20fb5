import { type Limits, overloaded, unavailable } from '@berth/contracts';
import type { Sandbox } from '../runtime.ts';
import { Capacity, type CapacityLimits, idleInEvictionOrder, type Occupant } from './capacity.ts';
import type { Lane } from './lane.ts';

/** The memory that is assumed for a sandbox until it has started and can be measured. */
const STARTING_BYTES = 24 * 1024 * 1024;
const NO_ROOM = 'its worker needed the room';

type Pooled = Pick<Sandbox, 'alive' | 'ended' | 'hasAbandonedWork' | 'memoryBytes' | 'stop'>;

/** The pool does not stop a sandbox while a lease on it is held. */
export interface Lease<S> {
  sandbox: S;
  release: () => void;
}

/** Starts a sandbox. It first calls `reserveQuota`, which stops the tenant's idle sandboxes to stay within `quota`, or rejects. */
type Start<S> = (reserveQuota: (quota: number) => Promise<void>) => Promise<S>;

interface Slot<S> extends Occupant {
  starting: Promise<S>;
  sandbox?: S;
  /** It takes no more calls. */
  retired: boolean;
  /** The sandbox counts against its tenant's quota. */
  counted?: boolean;
}

/** A worker's sandboxes: started on demand, and ended when idle or when their memory is needed. */
export class SandboxPool<S extends Pooled = Sandbox> {
  readonly #slots = new Set<Slot<S>>();
  readonly #byLane = new Map<string, Slot<S>[]>();
  readonly #capacity: Capacity;
  readonly #reaper: NodeJS.Timeout;
  #closed = false;

  constructor(
    private readonly limits: CapacityLimits & Pick<Limits, 'sandbox_idle_ms' | 'state_idle_ms'>,
    /** Called once for each stateful sandbox that will take no more calls. `why` is undefined if it ended by itself. */
    private readonly onStateLost: (sandbox: S, why: string | undefined) => void = () => {},
  ) {
    this.#capacity = new Capacity(limits);
    const shortest = Math.min(limits.sandbox_idle_ms, limits.state_idle_ms);
    this.#reaper = setInterval(() => this.#reap(), Math.min(shortest / 2, 5000));
  }

  get size(): number {
    return this.#slots.size;
  }

  /** The sandboxes that have started, including retired ones. */
  get running(): { lane: Lane; sandbox: S; leases: number; retired: boolean }[] {
    return [...this.#slots].flatMap(({ lane, sandbox, leases, retired }) =>
      sandbox ? [{ lane, sandbox, leases, retired }] : [],
    );
  }

  has(lane: Lane): boolean {
    return this.#usable(lane) !== undefined;
  }

  /** Refuses with `overloaded` at once when no room can be made. */
  async acquire(lane: Lane, start: Start<S>): Promise<Lease<S>> {
    const slot = this.#usable(lane) ?? this.#open(lane, start);
    slot.leases++;
    return { sandbox: slot.sandbox ?? (await slot.starting), release: () => this.#release(slot) };
  }

  /** The matching sandboxes take no more calls, and end when those they have are done. Callers who lose state are told "… because <why>". */
  retire(matches: (lane: Lane, sandbox: S | undefined) => boolean, why: string): void {
    for (const slot of this.#slots) {
      if (!matches(slot.lane, slot.sandbox)) continue;
      this.#markRetired(slot, why);
      if (slot.leases === 0) void this.#end(slot, why);
    }
  }

  async close(): Promise<void> {
    this.#closed = true;
    clearInterval(this.#reaper);
    await Promise.all([...this.#slots].map((slot) => this.#end(slot, 'its worker stopped')));
  }

  #usable({ key, use }: Lane): Slot<S> | undefined {
    return this.#byLane
      .get(key)
      ?.find(
        (slot) => !slot.retired && slot.sandbox?.alive !== false && (use === 'shared' || slot.leases === 0),
      );
  }

  #open(lane: Lane, start: Start<S>): Slot<S> {
    if (this.#closed)
      throw unavailable('This worker is shutting down. Try again.', {
        retryAfterSeconds: 1,
      });
    const occupant = { lane, bytes: STARTING_BYTES, leases: 0, idleSince: 0 };
    const { ending, refusal } = this.#capacity.plan([...this.#slots], occupant);
    if (refusal) throw refusal;
    const starting = Promise.all(ending.map((idle) => this.#end(idle, NO_ROOM))).then(() =>
      start((quota) => this.#reserveQuota(quota, slot)),
    );
    const slot: Slot<S> = { ...occupant, starting, retired: lane.use === 'once' };
    this.#slots.add(slot);
    this.#byLane.set(lane.key, [...(this.#byLane.get(lane.key) ?? []), slot]);
    const forget = () => this.#forget(slot, undefined);
    starting
      .then((sandbox) => {
        slot.bytes = sandbox.memoryBytes();
        return (slot.sandbox = sandbox).ended;
      })
      .then(forget, forget);
    return slot;
  }

  async #reserveQuota(quota: number, own: Slot<S>): Promise<void> {
    const others = [...this.#slots].filter(
      (slot) => slot.counted && slot.lane.tenantId === own.lane.tenantId,
    );
    const excess = others.length + 1 - quota;
    const idle = idleInEvictionOrder(others).slice(0, Math.max(0, excess));
    if (idle.length < excess)
      throw overloaded(`The tenant's quota of ${quota} sandboxes is in use (sandboxes).`);
    own.counted = true;
    await Promise.all(idle.map((slot) => this.#end(slot, "the tenant's quota of sandboxes was in use")));
  }

  #release(slot: Slot<S>): void {
    const { sandbox, lane } = slot;
    if (sandbox && (!sandbox.alive || (sandbox.hasAbandonedWork && !lane.stateful)))
      this.#markRetired(slot, undefined);
    if (--slot.leases > 0) return;
    slot.idleSince = performance.now();
    if (slot.retired) void this.#end(slot, undefined);
  }

  #reap(): void {
    const now = performance.now();
    for (const slot of this.#slots) {
      const limit = slot.lane.stateful ? 'state_idle_ms' : 'sandbox_idle_ms';
      if (slot.leases === 0 && now - slot.idleSince > this.limits[limit])
        void this.#end(slot, `it was unused for too long (${limit})`);
      else if (slot.sandbox) slot.bytes = slot.sandbox.memoryBytes();
    }
    // Sandboxes grow after they have started.
    for (const slot of this.#capacity.plan([...this.#slots]).ending) void this.#end(slot, NO_ROOM);
  }

  #markRetired(slot: Slot<S>, why: string | undefined): void {
    if (!slot.retired && slot.lane.stateful && slot.sandbox) this.onStateLost(slot.sandbox, why);
    slot.retired = true;
  }

  #end(slot: Slot<S>, why: string | undefined): Promise<void> {
    this.#forget(slot, why);
    return slot.starting.then(
      (sandbox) => sandbox.stop(),
      () => {},
    );
  }

  #forget(slot: Slot<S>, why: string | undefined): void {
    if (!this.#slots.delete(slot)) return;
    this.#markRetired(slot, why);
    const others = this.#byLane.get(slot.lane.key)?.filter((other) => other !== slot) ?? [];
    if (others.length > 0) this.#byLane.set(slot.lane.key, others);
    else this.#byLane.delete(slot.lane.key);
  }
}
