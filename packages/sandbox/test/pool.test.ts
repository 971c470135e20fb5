import * as fc from 'fast-check';
import { type Lane, type Lease, SandboxPool } from '../src/pool.ts';

/** The pool's rules need no process; e2e/platform runs it with real ones. */
class Occupant {
  alive = true;
  hasAbandonedWork = false;
  readonly #end = Promise.withResolvers<void>();
  readonly ended = this.#end.promise;

  constructor(readonly lane: Lane) {}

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
  new SandboxPool<Occupant>({ sandboxes: CAP, sandbox_idle_ms: 3_600_000, tenant_share_percent });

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
        else if (step === 'retire') pool.retire(({ key }) => key === lane.key);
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
