import { setImmediate as nextTurn } from 'node:timers/promises';
import * as fc from 'fast-check';
import { FairScheduler } from '../src/core/fair-scheduler.ts';

const burst = (scheduler: FairScheduler, tenant: string) =>
  Array.from({ length: 20 }, () => scheduler.take(tenant));

test('a tenant that is alone never waits', () => {
  expect(burst(new FairScheduler(), 'a').filter(Boolean)).toEqual([]);
});

test("a burst is spread over turns, and another tenant's request goes ahead of it", async () => {
  const scheduler = new FairScheduler();
  void scheduler.take('quiet');
  let begun = 0;
  const all = burst(scheduler, 'loud').map((turn) => Promise.resolve(turn).then(() => begun++));
  await nextTurn();
  expect([begun, scheduler.take('quiet')]).toEqual([4, undefined]);
  await Promise.all(all);
});

test("every request begins, and each tenant's in the order they came", async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(fc.array(fc.constantFrom('a', 'b', 'c'))), async (arrivals) => {
      const scheduler = new FairScheduler();
      const begun: [string, number][] = [];
      const all: Promise<void>[] = [];
      const serve = async (tenant: string, number: number) => {
        const turn = scheduler.take(tenant);
        if (turn) await turn;
        begun.push([tenant, number]);
      };
      for (const tenants of arrivals) {
        for (const tenant of tenants) all.push(serve(tenant, all.length));
        await nextTurn();
      }
      await Promise.all(all);
      const came = arrivals.flat().map((tenant, number): [string, number] => [tenant, number]);
      const byTenant = (some: typeof begun) => Object.groupBy(some, ([tenant]) => tenant);
      expect(byTenant(begun)).toEqual(byTenant(came));
    }),
    { seed: 8 },
  );
});
