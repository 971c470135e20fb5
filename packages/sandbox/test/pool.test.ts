import * as fc from 'fast-check';
import { DEFAULT_LIMITS } from '@berth/contracts';
import type { Lane } from '../src/pool/lane.ts';
import { type Lease, SandboxPool } from '../src/pool/pool.ts';

/** The pool's rules need no process; e2e/platform runs it with real ones. */
class Occupant {
  alive = true;
  hasAbandonedWork = false;
  readonly #end = Promise.withResolvers<void>();
  readonly ended = this.#end.promise;

  constructor(readonly lane: Lane) {}

  memoryBytes(): number {
    return 24 * 1024 * 1024;
  }

  async stop(): Promise<void> {
    this.alive = false;
    this.#end.resolve();
  }
}

const CAP = 3;
const laneOf = (key: string, use: Lane['use'], stateful = false): Lane => ({
  key,
  use,
  stateful,
  tenantId: 't',
  projectId: 'p',
  serverId: key,
});
const LANES = [
  laneOf('a', 'shared'),
  laneOf('b', 'shared', true),
  laneOf('c', 'exclusive'),
  laneOf('d', 'once'),
];
const newPool = (tenant_share_percent = 100) =>
  new SandboxPool<Occupant>({ ...DEFAULT_LIMITS, sandboxes: CAP, tenant_share_percent });

test('whatever happens, the cap holds, lanes stay apart, and no sandbox is ended under a call', async () => {
  const steps = fc.array(fc.tuple(fc.constantFrom('acquire', 'acquire', 'release', 'retire'), fc.nat(20)), {
    maxLength: 40,
  });
  await fc.assert(
    fc.asyncProperty(steps, async (all) => {
      const pool = newPool();
      const started: Occupant[] = [];
      const leases: Lease<Occupant>[] = [];
      const acquire = async (lane: Lane) => {
        const lease = await pool.acquire(lane, async () => started[started.push(new Occupant(lane)) - 1]!);
        expect(lease.sandbox.lane).toBe(lane);
        expect(lane.use === 'shared' || leases.every(({ sandbox }) => sandbox !== lease.sandbox)).toBe(true);
        leases.push(lease);
      };
      const tryLane = async (lane: Lane, hasRoom: boolean) =>
        expect(await acquire(lane).catch((error) => error.code ?? error)).toBe(
          hasRoom ? undefined : 'overloaded',
        );
      for (const [step, pick] of all) {
        const lane = LANES[pick % LANES.length]!;
        const busy = new Set(leases.map(({ sandbox }) => sandbox)).size;
        if (step === 'release') leases.splice(pick % leases.length, 1)[0]?.release();
        else if (step === 'retire') pool.retire(({ key }) => key === lane.key, 'it was told to');
        else await tryLane(lane, busy < CAP || pool.has(lane));
        await Promise.resolve();
        expect(started.filter(({ alive }) => alive).length).toBeLessThanOrEqual(CAP);
        expect(leases.every(({ sandbox }) => sandbox.alive)).toBe(true);
      }
      await pool.close();
      expect(started.filter(({ alive }) => alive)).toEqual([]);
    }),
    { seed: 3 },
  );
});

test('room is made by ending a sandbox whose state does not matter, though another has been idle longer', async () => {
  const pool = newPool();
  const use = async (lane: Lane) => {
    const { sandbox, release } = await pool.acquire(lane, async () => new Occupant(lane));
    release();
    return sandbox;
  };
  const used = [];
  for (const key of ['kept', 'one', 'two', 'three'])
    used.push(await use(laneOf(key, 'shared', key === 'kept')));
  expect(used.map(({ alive }) => alive)).toEqual([true, false, true, true]);
  await pool.close();
});

test("a tenant with its whole share is refused, or ends a sandbox of its own, and another's still starts", async () => {
  const pool = newPool(75);
  const acquire = (key: string, tenantId: string) =>
    pool.acquire({ ...laneOf(key, 'shared'), tenantId }, async () => new Occupant(LANES[0]!));
  const [first] = [await acquire('a', 'greedy'), await acquire('b', 'greedy')];
  await expect(acquire('c', 'greedy')).rejects.toMatchObject({ code: 'overloaded', status: 429 });
  const quiet = await acquire('d', 'quiet');
  quiet.release();
  first.release();
  await acquire('c', 'greedy');
  expect([first.sandbox.alive, quiet.sandbox.alive]).toEqual([false, true]);
  await pool.close();
});

describe('with memory for ten sandboxes that hold state', () => {
  let pool: SandboxPool<Occupant>;
  let losses: string[];
  const acquire = (tenantId: string, key: string, more: Partial<Lane> = {}) => {
    const lane = { ...laneOf(`${tenantId} ${key}`, 'shared', true), tenantId, ...more };
    return pool.acquire(lane, async () => new Occupant(lane));
  };
  async function useInTurn(tenantId: string, count: number, more?: Partial<Lane>) {
    for (let key = 0; key < count; key++)
      (await acquire(tenantId, `${key}${more ? '?' : ''}`, more)).release();
  }

  beforeEach(() => {
    losses = [];
    pool = new SandboxPool<Occupant>({ ...DEFAULT_LIMITS, sandbox_memory_mb: 240 }, ({ lane }) =>
      losses.push(lane.key),
    );
  });
  afterEach(() => pool.close());

  test('room is taken from the tenant that holds the most, though another has been idle longer', async () => {
    await useInTurn('quiet', 1);
    await useInTurn('big', 6);
    await useInTurn('small', 4);
    expect(losses).toEqual(['big 0']);
  });

  test("two busy tenants are refused before a quiet one's state is ended", async () => {
    await useInTurn('quiet', 1);
    for (let key = 0; key < 9; key++) await acquire(key % 2 ? 'one' : 'two', String(key));
    await expect(acquire('one', 'more')).rejects.toThrow('(sandbox_memory_mb)');
    expect(losses).toEqual([]);
  });

  test("anonymous callers' state gives way before that of known ones", async () => {
    await useInTurn('t', 1);
    await useInTurn('t', 8, { anonymous: true });
    expect(losses).toEqual(['t 0?', 't 1?']);
  });
});
