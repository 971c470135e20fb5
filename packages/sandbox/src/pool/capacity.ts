import { totalmem } from 'node:os';
import { type BerthError, type Limits, overloaded, overShare, shareOf } from '@berth/contracts';
import type { Lane } from './lane.ts';

const MB = 1024 * 1024;
/** A stateless sandbox that has been idle for this long is the first to be stopped. */
const COLD_MS = 60_000;

export type CapacityLimits = Pick<
  Limits,
  'sandboxes' | 'sandbox_memory_mb' | 'sandbox_memory_percent' | 'tenant_share_percent'
>;

export interface Occupant {
  lane: Lane;
  bytes: number;
  leases: number;
  idleSince: number;
}

const keepPriorityOf = ({ lane }: Occupant) => (lane.stateful ? (lane.anonymous ? 1 : 2) : 0);

/** Stateless sandboxes first, then anonymous callers', then the rest. Within each group, the longest idle first. */
export const idleInEvictionOrder = <T extends Occupant>(occupants: T[]) =>
  occupants
    .filter(({ leases }) => leases === 0)
    .sort((a, b) => keepPriorityOf(a) - keepPriorityOf(b) || a.idleSince - b.idleSince);

/** A worker's memory for sandboxes, and the rules for which ones to stop when it runs out. */
export class Capacity {
  readonly #bytes: number;
  readonly #share: number;
  /** Each sandbox counts as at least this much, so that the memory limit also enforces the `sandboxes` limit. */
  readonly #leastBytes: number;

  constructor(private readonly limits: CapacityLimits) {
    const machine = Math.min(totalmem(), process.constrainedMemory() || Infinity);
    this.#bytes = Math.floor(
      Math.min(limits.sandbox_memory_mb * MB, (machine * limits.sandbox_memory_percent) / 100),
    );
    this.#share = shareOf(this.#bytes, limits);
    this.#leastBytes = Math.floor(this.#bytes / limits.sandboxes);
  }

  /**
   * The idle sandboxes to end so that the rest fit, with `newcomer` if there is one. If that cannot be done,
   * `refusal` says why. A tenant's only sandbox always fits its share, and a worker's only sandbox always fits the worker.
   */
  plan<T extends Occupant>(occupants: T[], newcomer?: Occupant): { ending: T[]; refusal?: BerthError } {
    const newTenantId = newcomer?.lane.tenantId;
    const held = new Map<string, { bytes: number; count: number; idle: T[] }>();
    const total = { bytes: 0, count: 0 };
    const count = (occupant: Occupant, sign: 1 | -1) => {
      const { tenantId } = occupant.lane;
      const tenant = held.get(tenantId) ?? { bytes: 0, count: 0, idle: [] };
      held.set(tenantId, tenant);
      for (const sum of [tenant, total]) {
        sum.bytes += sign * Math.max(occupant.bytes, this.#leastBytes);
        sum.count += sign;
      }
    };
    for (const occupant of newcomer ? [...occupants, newcomer] : occupants) count(occupant, 1);
    const idle = idleInEvictionOrder(occupants);
    for (const occupant of idle) held.get(occupant.lane.tenantId)?.idle.push(occupant);

    const ending: T[] = [];
    const end = (occupant: T) => {
      ending.push(occupant);
      count(occupant, -1);
      held.get(occupant.lane.tenantId)?.idle.shift();
    };
    // A tenant over its share evicts its own sandboxes, never another tenant's.
    const own = held.get(newTenantId ?? '');
    while (own && this.#share < this.#bytes && own.bytes > this.#share && own.count > 1) {
      if (!own.idle[0]) return { ending: [], refusal: overShare('the room for sandboxes on a worker') };
      end(own.idle[0]);
    }
    const fairBytes = this.#bytes / held.size;
    const coldBefore = performance.now() - COLD_MS;
    while (total.bytes > this.#bytes && total.count > 1) {
      const candidates = [...held.values()]
        .flatMap((tenant) => (tenant.idle[0] ? [{ tenant, first: tenant.idle[0] }] : []))
        .sort((a, b) => b.tenant.bytes - a.tenant.bytes);
      const candidate =
        candidates.find(({ first }) => !first.lane.stateful && first.idleSince < coldBefore) ??
        candidates.find(({ tenant }) => tenant.bytes > fairBytes) ??
        candidates.find(({ first }) => !first.lane.stateful) ??
        candidates.find(({ tenant }) => tenant === own);
      if (!candidate) return { ending, refusal: this.#full(total.count) };
      end(candidate.first);
    }
    return { ending };
  }

  #full(count: number): BerthError {
    const { sandboxes, sandbox_memory_mb } = this.limits;
    if (count > sandboxes)
      return overloaded(`All ${sandboxes} of this worker's sandboxes are in use (sandboxes).`);
    const limit = this.#bytes === sandbox_memory_mb * MB ? 'sandbox_memory_mb' : 'sandbox_memory_percent';
    return overloaded(
      `This worker's ${Math.round(this.#bytes / MB)} MB for sandboxes are in use (${limit}).`,
    );
  }
}
